"""Where matches are kept: one interface, over Redis or SQLite."""
