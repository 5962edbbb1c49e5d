"""The game: pure functions over frozen values, with its catalogues in `data`."""
