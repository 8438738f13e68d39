"""The rulings that a GM can make in review, as they are stored, and what each does to a turn."""
