"""What a command or a control does: authorise, call a rule, commit."""
