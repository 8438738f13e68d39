"""Words for the rules' codes, in the reader's language."""
