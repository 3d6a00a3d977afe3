"""The 9-stat game: d20 checks, position, spells and Death's gate."""
