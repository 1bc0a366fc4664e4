"""Whom a diary's visits are for, where a call books several or books for somebody else."""
