"""What `compare.py` and `scaling.py` measure, and how they judge it."""
