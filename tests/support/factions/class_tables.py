import io

from factions.class_table import class_table_in


def read_class_table(text):
    """As a file with this text is read."""
    return class_table_in(io.BytesIO(text.encode())).table
