"""A live MediaWiki, through its API."""
