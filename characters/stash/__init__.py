"""What the party owns together, and what passes between hands. Alike in every game."""
