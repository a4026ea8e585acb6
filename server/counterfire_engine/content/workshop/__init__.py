"""Prices and checks designs, and makes unit types of them."""
