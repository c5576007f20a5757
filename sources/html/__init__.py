"""Reads an HTML page: its content without the furniture, with its links and infobox."""
