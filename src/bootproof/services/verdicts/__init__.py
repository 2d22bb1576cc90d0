"""Which result stands for a game, and the only writer of results."""
