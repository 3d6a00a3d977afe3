"""The one write path, the entries it leaves, and undo."""
