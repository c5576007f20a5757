"""Checks that hold for any job. They know no lore."""
