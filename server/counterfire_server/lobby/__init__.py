"""Creating a match."""
