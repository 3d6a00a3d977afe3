"""What templates are run by, and what they may call."""
