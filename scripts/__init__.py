"""Regenerate parts of the manual."""
