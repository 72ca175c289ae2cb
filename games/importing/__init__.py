"""Bringing games and players in from a file, by one path for the browser and the commands.

`plans` work out what a file would change, `saving` makes the change and `undoing` takes it back.
See docs/importing.md.
"""
