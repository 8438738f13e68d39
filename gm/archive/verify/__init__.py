"""Whether a game's record follows from its inputs. Free of Django; docs/dice.md says what is checked."""
