"""The pretrained text encoder that all lines share, with our adapter and heads."""
