"""Readers and writers of outside character formats."""
