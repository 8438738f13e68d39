"""Death Note's part of the API."""
