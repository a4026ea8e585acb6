"""Guests and members, their sessions and their passwords."""
