class Unreadable(ValueError):
    """Typed text that means nothing in the game. The message is fit to show to whoever typed it."""
