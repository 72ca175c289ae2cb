"""Publishing in the background, one job at a time. Whatever a restart cuts short can be resumed."""

import logging
import threading
from dataclasses import dataclass, field
from typing import Any, ClassVar

from django.core.exceptions import ValidationError
from django.db import connection
from django.utils import translation
from django.utils.translation import gettext as _

from . import publisher
from .destinations import UnknownHostKey

logger = logging.getLogger(__name__)
_starting = threading.Lock()


@dataclass
class PublishingJob:
    latest: ClassVar["PublishingJob | None"] = None

    makes_zip: bool
    stage: str = "connecting"
    percent: int = 0
    is_running: bool = True
    published: publisher.Published | None = None
    # In memory, so that no file with names in it is left behind.
    zip: bytes = b""
    record: dict[str, Any] = field(default_factory=dict)
    trouble: str = ""
    # The fingerprint of a server that no admin has accepted.
    host_key: str = ""

    @classmethod
    def is_busy(cls) -> bool:
        return bool(cls.latest and cls.latest.is_running)

    @classmethod
    def start(cls, makes_zip: bool) -> None:
        with _starting:
            if not cls.is_busy():
                cls.latest = job = cls(makes_zip)
                language = translation.get_language()
                threading.Thread(
                    target=job._run, args=[language], name="publishing", daemon=True
                ).start()

    def _run(self, language: str) -> None:
        translation.activate(language)
        try:
            if self.makes_zip:
                self.zip, self.record = publisher.make_zip(self._listen)
            else:
                self.published = publisher.upload(self._listen)
        except UnknownHostKey as unknown:
            self.host_key = str(unknown)
        except ValidationError as refusal:
            self.trouble = " ".join(refusal.messages)
        except OSError as error:
            self.trouble = _(
                "The upload stopped (%s). Check the server's details and this computer's "
                "connection. Publishing again carries on from where it got to."
            ) % (error.strerror or str(error) or type(error).__name__)
        except Exception:
            logger.exception("Publishing failed")
            self.trouble = _("Something went wrong in this program. Its log has the details.")
        finally:
            connection.close()
            self.is_running = False

    def _listen(self, stage: str, done: int, steps: int) -> None:
        self.stage, self.percent = stage, 100 * done // steps
