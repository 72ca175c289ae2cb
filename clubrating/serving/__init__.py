"""What `serve` puts around the site."""
