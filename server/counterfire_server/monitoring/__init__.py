"""What an operator sees of a node: its log, its health and its metrics."""
