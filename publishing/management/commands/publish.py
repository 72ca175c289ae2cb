from argparse import ArgumentParser
from pathlib import Path
from typing import Any

from pools.commands import ClubCommand
from publishing.static_copy.forms import folder_address
from publishing.static_copy.publisher import write_folder


class Command(ClubCommand):
    help = "Write the public site as static files, or bring an earlier copy up to date."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("folder", type=Path)
        parser.add_argument(
            "--address",
            default="",
            help="its public address, for the feed and link previews; by default the saved one",
        )

    def handle(self, *args: Any, **options: Any) -> None:
        address = options["address"] and folder_address(options["address"])
        done = write_folder(options["folder"], address, lambda *progress: None)
        self.stdout.write(
            f"Published {done.files} files: {done.written} written, {done.removed} removed. "
            f"Start from {options['folder'] / 'index.html'}"
        )
