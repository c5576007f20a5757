"""The lore job: from the name of a zone to its package."""
