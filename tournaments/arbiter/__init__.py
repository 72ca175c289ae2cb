"""What an arbiter works out: pairings, scores and tie-breaks. Plain Python, no Django."""
