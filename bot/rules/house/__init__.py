"""House rules. Each module swaps some procedures, and `rulebook.HOUSE_RULES` ties it to its setting."""
