"""The games, in plain Python: no Django and no I/O."""
