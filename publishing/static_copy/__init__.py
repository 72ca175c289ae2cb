"""The public site as static files: in a folder, in a zip, or on the club's web space."""
