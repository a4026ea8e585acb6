"""A host's own scenarios, maps and catalogues: reading them, checking them and offering them."""
