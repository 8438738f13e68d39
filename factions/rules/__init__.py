"""The Death Note rules, free of Django. Start at `turn.resolve`; numbers such as 5.4 cite the rulebook."""
