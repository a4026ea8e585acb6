"""What can be played, and creating a match."""
