"""The routes under /api/v1/, described in docs/api.md."""
