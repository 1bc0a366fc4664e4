"""What a long menu and a delivery add to a turn: numbers, questions and places."""
