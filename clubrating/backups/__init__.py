"""The whole club in one file, and back again. See docs/hosting.md."""
