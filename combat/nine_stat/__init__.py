"""Encounters of the 9-stat game."""
