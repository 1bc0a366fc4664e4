"""What a caller can ask for. `task.py` has what every kind of task does."""
