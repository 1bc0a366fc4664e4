"""What helps to write a domain: drafts, reviews, the schema and scripted calls."""
