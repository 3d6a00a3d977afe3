"""The rules, as pages of the app."""
