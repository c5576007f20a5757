"""The System Reference Document's creatures: read from their layouts, credited and searched."""
