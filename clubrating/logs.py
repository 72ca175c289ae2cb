import logging
import re

LINK_TOKEN = re.compile(r"(?:(?<=/welcome/)|(?<=/follow/))[\w-]+")


class SecretlessFormatter(logging.Formatter):
    """A one-time link is as good as a password, and Django logs the path of a failed request."""

    def format(self, record: logging.LogRecord) -> str:
        if getattr(record, "status_code", 500) < 500:
            # A refusal is no fault of ours, and needs no traceback.
            record.exc_info = None
        return LINK_TOKEN.sub("***", super().format(record))
