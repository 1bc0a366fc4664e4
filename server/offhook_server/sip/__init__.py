"""Telephone calls: SIP signalling and RTP media, as one more transport for the switchboard."""
