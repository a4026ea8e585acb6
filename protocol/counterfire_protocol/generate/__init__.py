"""Writes the JSON Schema, the TypeScript types and the reference page from the messages."""
