"""What the `dgbot` command does: everything that belongs to the process, or to its admin."""
