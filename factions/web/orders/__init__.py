"""How each kind of order is offered, entered and shown. Its rule is in `factions.rules`."""
