"""The tables, the journal, and the one way to change either."""
