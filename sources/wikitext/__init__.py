"""Reads wikitext into passages.

A tree parser such as mwparserfromhell needs about fifty times a bare XML pass for a whole wiki,
and hands unclosed markup back as text. This reader makes one scan, keeps only what a passage
needs, and confines damage to the section that has it.
"""
