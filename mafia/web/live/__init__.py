"""At a live table: the moderator's pages."""
