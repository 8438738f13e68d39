"""The word lists behind `factions.rules.naming`, a module per language.

A die picks a spelling by its number. Adding, removing or moving a word changes what old dice spell, and
recorded games would replay differently, so any change to a list needs a new rules version.
"""
