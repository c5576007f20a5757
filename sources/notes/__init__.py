"""A folder of Markdown, HTML and text notes."""
