"""Sheets, items, henchmen and the marching order."""
