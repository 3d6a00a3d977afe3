"""The 3-stat game: the Deezix hack of B/X."""
