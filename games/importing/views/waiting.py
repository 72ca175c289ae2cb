"""A page that shows a long piece of work as it goes, with no script and no job queue."""

from collections.abc import Callable, Iterator
from concurrent.futures import ThreadPoolExecutor
from contextvars import copy_context
from queue import SimpleQueue

from django.db import connections
from django.http import StreamingHttpResponse
from django.template.loader import render_to_string
from django.utils import timezone, translation
from django.utils.translation import gettext as _

from games.importing.progress import Progress
from pools.access import Request
from pools.models import Pool

MARK = "<!-- progress -->"


def show_progress(
    request: Request, pool: Pool, work: Callable[[Progress], None], afterwards: str
) -> StreamingHttpResponse:
    """The work is one transaction, so no other request could read how far it has got.

    It runs in a thread, to its end even if the browser leaves, while this response is written.
    """
    context = {"pool": pool, "title": _("Importing")}
    head, _mark, foot = render_to_string(
        "games/importing/waiting.html", context, request
    ).partition(MARK)
    steps: SimpleQueue[str] = SimpleQueue()
    zone, language = timezone.get_current_timezone(), translation.get_language()

    def line(**values: object) -> str:
        return render_to_string("games/importing/waiting_line.html", values)

    def run() -> None:
        try:
            with timezone.override(zone), translation.override(language):
                work(Progress(lambda per_cent, doing: steps.put(line(at=per_cent, doing=doing))))
        finally:
            steps.put("")
            connections.close_all()

    def page() -> Iterator[str]:
        yield head
        yield from iter(steps.get, "")
        yield line(afterwards=afterwards, failed=job.exception() is not None)
        yield foot
        # For the server's log.
        job.result()

    worker = ThreadPoolExecutor(1)
    job = worker.submit(copy_context().run, run)
    worker.shutdown(wait=False)
    # Compression, here or in a proxy, would hold the lines back until the last.
    headers = {"Content-Encoding": "identity", "X-Accel-Buffering": "no"}
    return StreamingHttpResponse(page(), headers=headers)
