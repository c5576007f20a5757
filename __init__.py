"""Loremaster turns a wiki into a cited story bible, zone by zone, within a token budget."""

__version__ = "0.1.0"
