"""The chat service, through Apprise, which is imported only by a club that has one."""

import re
from typing import Any

from django.core.exceptions import ValidationError
from django.utils.translation import gettext as _

from pools import secret_files

SECRET = "chat_address"
# Apprise also writes to this machine's log, desktop and printers, and posts to any address.
SERVICES = {
    "Discord": "discord",
    "Google Chat": "gchat",
    "GroupMe": "groupme",
    "Matrix": "matrix matrixs",
    "Mattermost": "mmost mmosts",
    "Microsoft Teams": "workflow workflows",
    "Nextcloud Talk": "nctalk nctalks",
    "Rocket.Chat": "rocket rockets",
    "Signal": "signal signals",
    "Slack": "slack",
    "Telegram": "tgram telegram",
    "Zulip": "zulip",
}
NAMES = {scheme: name for name, schemes in SERVICES.items() for scheme in schemes.split()}
# Whatever the address says: nothing is cut off, and a failure is reported at once.
OPTIONS = {"overflow": "split", "optional": False, "retry": 0, "cto": 5, "rto": 15}


class NotDelivered(Exception):
    def __init__(self, status: int | None = None) -> None:
        self.status = status


def stored_address() -> str:
    return secret_files.read(SECRET)


def name_of(address: str) -> str:
    """Raises ValidationError, which never quotes the address, unless it is a chat's."""
    return _service(address, "")[0]


def deliver(address: str, text: str, sender: str) -> None:
    """`text` is from `chat_text`."""
    from apprise import Apprise, NotifyFormat

    try:
        _name, service = _service(address, sender)
    except ValidationError:
        raise NotDelivered from None
    native = service.resolve_format(NotifyFormat.TEXT)
    if native == NotifyFormat.HTML:
        # For Telegram, Apprise drops an empty line, but not one with a blank Braille cell.
        text = text.replace("\n\n", "\n\u2800\n")
    # The text has no markup, and escaping it as Markdown would put backslashes in the link.
    given = None if native == NotifyFormat.MARKDOWN else NotifyFormat.TEXT
    with Apprise(service).notify(text, body_format=given) as result:
        if not result:
            status = re.search(r"error=(\d{3})\b", " ".join(e.message for e in result.logs()))
            raise NotDelivered(int(status[1]) if status else None)


def _service(address: str, sender: str) -> tuple[str, Any]:
    from apprise import Apprise, AppriseAsset
    from apprise.plugins import url_to_dict

    unknown = ValidationError(
        _("That is not the whole address of a chat that can be posted to. Copy its webhook again.")
    )
    try:
        parts = url_to_dict(address)
    except (TypeError, ValueError):
        raise unknown from None
    if not parts or parts["schema"] not in NAMES:
        raise unknown
    if parts.get("template"):
        # It is read from this machine's disk, or from any address.
        raise ValidationError(_("Take “template” out of the address."))
    asset = AppriseAsset(app_id=sender, app_desc=sender, image_url_mask="", image_url_logo="")
    if (service := Apprise.instantiate(parts | OPTIONS, asset)) is None:
        raise unknown
    return NAMES[parts["schema"]], service
