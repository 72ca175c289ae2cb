"""The checkout's own Python environment, made on first use and kept in step with the pins."""

import os
import signal
import subprocess
import sys
import venv
from importlib.util import find_spec
from pathlib import Path

ROOT = Path(__file__).resolve().parent.parent
FOLDER = ROOT / ".venv"
PYTHON = FOLDER / ("Scripts/python.exe" if os.name == "nt" else "bin/python")


def prepare(requirements: str) -> None:
    if sys.version_info < (3, 11):  # noqa: UP036 - this runs before anything else has checked
        sys.exit(f"clubrating needs Python 3.11 or later, and this is {sys.version.split()[0]}.")
    pins, installed = ROOT / requirements, FOLDER / f"installed-{requirements}"
    sound = _can_run_pip()
    if sound and installed.exists() and installed.read_bytes() == pins.read_bytes():
        return
    print(f"Installing what clubrating needs into {FOLDER}. This takes a minute.", flush=True)
    if not sound:
        _create()
    pip = [PYTHON, "-m", "pip", "install", "--quiet", "--disable-pip-version-check"]
    if subprocess.call([*pip, "-r", pins]):
        sys.exit("The installation failed, for the reason that pip gives above.")
    installed.write_bytes(pins.read_bytes())


def _can_run_pip() -> bool:
    """After an upgrade, its Python is gone, or is a new one that sees none of its packages."""
    # Isolated, so that only a pip inside the environment counts.
    probe = [PYTHON, "-I", "-c", "import pip"]
    return PYTHON.exists() and not subprocess.call(probe, stderr=subprocess.DEVNULL)


def _create() -> None:
    if not find_spec("ensurepip"):
        sys.exit(
            "This Python cannot make an environment. On Debian or Ubuntu, run "
            f"`sudo apt install python3.{sys.version_info.minor}-venv`, then run this again."
        )
    try:
        venv.create(FOLDER, clear=True, with_pip=True, symlinks=os.name != "nt")
    except (OSError, subprocess.CalledProcessError) as error:
        sys.exit(f"Cannot make the environment: {error}")


def run(*arguments: str) -> None:
    """Hand over to the environment's Python."""
    if os.name != "nt":
        os.execv(PYTHON, [PYTHON, *arguments])
    # Windows has no real exec. Ctrl+C reaches the child too, and is left to it.
    child = subprocess.Popen([PYTHON, *arguments])
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    sys.exit(child.wait())
