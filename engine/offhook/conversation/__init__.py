"""One turn, from n-best list to reply."""
