"""Accounts, their API tokens, and the tokens of secret links."""
