"""The routes behind the day: reading it, and what the owner changes in it."""
