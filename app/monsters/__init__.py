"""What `loremaster monster` reads from a bible, and how it prints a monster."""
