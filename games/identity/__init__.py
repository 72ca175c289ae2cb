"""Merging, telling apart and anonymizing players. See docs/identity.md."""
