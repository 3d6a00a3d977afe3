"""Treasure: reading a hoard, sharing it out, and packing it home."""
