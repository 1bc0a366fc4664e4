"""Decides the reply, around the policy's choice."""
