"""Merging, telling apart and anonymizing players. See docs/players.md."""
