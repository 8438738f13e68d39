"""A game as a whole: its life, its seats and people, its talk and its log."""
