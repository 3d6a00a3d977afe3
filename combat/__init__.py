"""Encounters, foes, turns and what combatants do."""
