"""Who is let in: the operator by a token, and the streams of a carrier by theirs."""
