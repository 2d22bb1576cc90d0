"""Starting cores and emulators so that they cannot touch the user's files."""
