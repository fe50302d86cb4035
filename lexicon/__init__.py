"""The shipped dictionary and its editable sources."""
