"""Whole games between bots, without a database."""
