"""An unofficial Discord bot for Delta Green."""
