"""What one side knows, and the frames that tell its players."""
