"""Orders as text: `reading` turns a player's message into orders, and `writing` orders into text."""
