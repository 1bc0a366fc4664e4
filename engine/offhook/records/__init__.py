"""What is kept of calls: the corpus format, a turn's record, and corrections."""
