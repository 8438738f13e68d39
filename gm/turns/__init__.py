"""A turn's life: submitting, closing, resolving, reviewing, publishing and undoing, and its deadline."""
