"""Death Note's part of an export, and the check of an imported game."""
