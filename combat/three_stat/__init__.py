"""Encounters of the 3-stat game."""
