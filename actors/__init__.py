"""The actors, what they talk over, what they keep, and the two ways to host them."""
