"""What a blast does to units and structures."""
