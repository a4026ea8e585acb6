"""Orders, plans and previews. These use only the side's knowledge."""
