"""Campaigns and characters as files, on the way out and on the way in."""
