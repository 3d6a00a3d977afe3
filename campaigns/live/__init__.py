"""Telling open screens that a campaign has a new revision."""
