"""The tournament job: results, army lists and balance updates."""
