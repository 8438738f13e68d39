"""By post: the GM's pages."""
