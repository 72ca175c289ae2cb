"""What leaves the site. It is made for others to see, so names are a visitor's by default."""
