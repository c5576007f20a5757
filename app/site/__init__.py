"""The site: one page, its script and style, and the bible as data."""
