"""Opening the site for somebody who has started it by hand, at a screen."""

import os
import sys
import threading
import webbrowser


def show(address: str) -> None:
    if _is_watched():
        # With some browsers, it returns only when they close.
        threading.Thread(target=webbrowser.open, args=[address], daemon=True).start()


def _is_watched() -> bool:
    """A service or a script has no terminal, and a container or a server has no screen."""
    has_screen = sys.platform in ("win32", "darwin") or any(
        map(os.environ.get, ("DISPLAY", "WAYLAND_DISPLAY"))
    )
    return has_screen and sys.stdout.isatty() and "SSH_CONNECTION" not in os.environ
