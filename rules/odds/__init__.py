"""Exact chances, worked out from the rules that resolve the rolls."""
