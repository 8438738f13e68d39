"""Death Note's pages."""
