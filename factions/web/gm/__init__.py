"""The GM's own pages of this game: the overview, and the forms for rulings. They read the truth."""
