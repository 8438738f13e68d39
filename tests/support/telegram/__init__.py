"""A stand-in for Telegram on loopback: `server` is what the bot calls, and `people` are those who write."""
