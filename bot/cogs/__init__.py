"""Slash commands. Each parses its options, calls an action and renders the result."""
