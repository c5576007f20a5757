"""From findings to a design with no numbers, and from a design to a stat block."""
