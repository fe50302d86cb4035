"""The input method in a terminal: one state machine, an editor, and a wrapper for any program."""
