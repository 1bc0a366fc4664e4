"""Calls from Twilio and Telnyx: a webhook that is answered with markup, then a media stream."""
