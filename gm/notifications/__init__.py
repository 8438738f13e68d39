"""Notices on the site, and letters by e-mail, Telegram and Discord."""
