"""The processes that keep a site running, their health, and its database as a whole."""
