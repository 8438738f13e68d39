"""A GM's own lists of codes and real names: reading, checking and changing them."""
