"""Odds, aiming and shells."""
