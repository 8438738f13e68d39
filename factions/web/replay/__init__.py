"""The pages of a finished game's replay."""
