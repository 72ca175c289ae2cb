"""Results and recaps, posted to the club's chat."""
