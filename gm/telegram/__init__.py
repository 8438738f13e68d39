"""Playing in Telegram: a bot that polls for messages, and answers through an outbox."""
