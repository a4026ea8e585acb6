"""The ground, the units, the dice and the truth."""
