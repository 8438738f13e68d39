"""What a player's desk works out for him. Pure, and given only what his faction was told."""
