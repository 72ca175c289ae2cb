"""The checkout's own Python environment, made on first use and kept in step with the pins."""

import os
import signal
import subprocess
import sys
import venv
from pathlib import Path

ROOT = Path(__file__).resolve().parent.parent
FOLDER = ROOT / ".venv"
PYTHON = FOLDER / ("Scripts/python.exe" if os.name == "nt" else "bin/python")


def prepare(requirements: str) -> None:
    if sys.version_info < (3, 11):  # noqa: UP036 - this runs before anything else has checked
        sys.exit(f"clubrating needs Python 3.11 or later, and this is {sys.version.split()[0]}.")
    pins, installed = ROOT / requirements, FOLDER / f"installed-{requirements}"
    if PYTHON.exists() and installed.exists() and installed.read_bytes() == pins.read_bytes():
        return
    print(f"Installing what clubrating needs into {FOLDER}. This takes a minute.", flush=True)
    venv.create(FOLDER, with_pip=True, symlinks=os.name != "nt")
    pip = [PYTHON, "-m", "pip", "install", "--quiet", "--disable-pip-version-check"]
    if subprocess.call([*pip, "-r", pins]):
        sys.exit("The installation failed. Check the internet connection and run this again.")
    installed.write_bytes(pins.read_bytes())


def run(*arguments: str) -> None:
    """Hand over to the environment's Python."""
    if os.name != "nt":
        os.execv(PYTHON, [PYTHON, *arguments])
    # Windows has no real exec. Ctrl+C reaches the child too, and is left to it.
    child = subprocess.Popen([PYTHON, *arguments])
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    sys.exit(child.wait())
