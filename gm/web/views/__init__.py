"""The host's pages. They check who is asking, call a service and render."""
