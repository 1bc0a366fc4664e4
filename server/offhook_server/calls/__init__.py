"""What every call needs, whichever transport it comes by."""
