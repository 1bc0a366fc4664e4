"""What an owner teaches a line from the console."""
