"""A pool on other websites. It is made for others to see, so names are always the visitor's."""
