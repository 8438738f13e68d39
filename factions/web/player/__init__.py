"""A seat's own pages."""
