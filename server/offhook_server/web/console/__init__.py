"""The routes behind the console's views."""
