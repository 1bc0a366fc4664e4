"""Texts and e-mails: confirmations and reminders to callers, and alerts to the owner."""
