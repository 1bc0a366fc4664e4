"""A SIP call's audio: what is agreed about it, and the ports that carry it."""
