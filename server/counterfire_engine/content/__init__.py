"""Catalogues, maps and scenarios: the data files, and what they may hold."""
