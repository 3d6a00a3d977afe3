"""Accounts, members, the journal with its undo, live updates and the game clock."""
