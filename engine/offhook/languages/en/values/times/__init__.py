"""What the grammar of times is made of."""
