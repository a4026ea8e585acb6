"""The parts of tools/benchmark.py. Each prints Markdown tables."""
