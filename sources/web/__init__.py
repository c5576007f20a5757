"""The open web: a guarded, polite client, and the sites, browser and search built on it."""
