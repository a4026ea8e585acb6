"""Running matches: seats, windows, and committing before telling."""
