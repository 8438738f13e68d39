"""The host's codes and data, in the reader's language."""
