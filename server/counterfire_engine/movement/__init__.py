"""Routes and travel. These use only the public map."""
