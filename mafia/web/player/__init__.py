"""By post: a seat's pages."""
