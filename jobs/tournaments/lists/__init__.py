"""Reads army lists."""
