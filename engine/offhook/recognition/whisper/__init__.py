"""Whisper: its weights as ONNX graphs, and a beam search that knows what the line expects."""
