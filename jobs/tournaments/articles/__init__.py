"""Reads events and placements from write-ups."""
