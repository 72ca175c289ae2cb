"""Club night as the room sees it: the door, the kiosk and the TV."""
