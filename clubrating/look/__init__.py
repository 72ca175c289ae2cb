"""The club's own logo and colour, and the files that are made from them."""
