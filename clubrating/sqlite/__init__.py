"""Django's SQLite backend, made safe for a site that several threads and commands write to."""
