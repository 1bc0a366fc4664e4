"""What the cues beside a unit say of it. They weigh on the reader's word, and stand in for it."""
