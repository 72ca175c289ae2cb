"""A link's secret is stored only as its digest, so that a copy of the database opens nothing."""

import hashlib


def digest(token: str) -> str:
    return hashlib.sha256(token.encode()).hexdigest()
