"""What is found by written patterns, so that no trained model can outweigh it."""
