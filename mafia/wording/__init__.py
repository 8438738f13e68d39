"""The rules' codes, in the reader's language."""
