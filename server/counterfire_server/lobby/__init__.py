"""Creating and finding matches, and rating their players."""
