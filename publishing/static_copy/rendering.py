"""Asking the site's own views for its pages, as a visitor."""

import json
from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import Any

from django.conf import settings
from django.contrib.auth.models import AnonymousUser
from django.contrib.staticfiles import finders
from django.http import HttpRequest, QueryDict
from django.urls import resolve, reverse
from django_htmx.middleware import HtmxDetails

from players.viewer import Viewer
from pools.models import Club

from .addresses import Addresses, asset_file
from .rewriting import mark, rewrite
from .sections import SiteSection
from .years import YEAR_VIEWS

STATIC = ("bootstrap/css/bootstrap.min.css", "mark.svg")
LOOK = ("logo", "colours", "icon_180", "icon_192", "icon_512")


class Renderer:
    def __init__(self, addresses: Addresses) -> None:
        self.addresses = addresses
        self.club, self.viewer = Club.current(), Viewer()

    def files_of(self, section: SiteSection) -> Iterator[tuple[str, bytes]]:
        """Its first pages, and those of its own that they lead to."""
        known = [*section.first_pages, *(section.more_pages() if section.more_pages else ())]
        waiting = list(filter(None, map(self.addresses.page, known)))
        seen = set(waiting)
        for page in waiting:
            text = self._get(page.address, section.years).decode()
            if page.file.endswith(".xml"):
                yield page.file, mark(text)
                continue
            content, linked = rewrite(text, page, self.addresses)
            yield page.file, content
            for target in linked:
                if target not in seen and section.has(target.address, page.address):
                    seen.add(target)
                    waiting.append(target)

    def assets(self) -> Iterator[tuple[str, bytes]]:
        styles = sorted((settings.ASSETS / "static" / "css").glob("*.css"))
        for path in (*styles, *(Path(str(finders.find(name))) for name in STATIC)):
            yield asset_file(path.name), path.read_bytes()
        for address in map(reverse, LOOK):
            yield asset_file(address), self._get(address)
        described = json.loads(self._get(address := reverse("manifest")))
        described["start_url"] = "../index.html"
        for icon in described["icons"]:
            icon["src"] = icon["src"].rpartition("/")[2]
        yield asset_file(address), json.dumps(described).encode()

    def _get(self, address: str, years: Sequence[int] = ()) -> bytes:
        path, _, query = address.partition("?")
        match = resolve(path)
        request: Any = HttpRequest()
        request.method, request.path, request.GET = "GET", path, QueryDict(query)
        request.resolver_match, request.htmx = match, HtmxDetails(request)
        request.user, request.viewer, request.club = AnonymousUser(), self.viewer, self.club
        request.static_copy, request.years = self.addresses, years
        view: Any = YEAR_VIEWS[match.view_name] if "year" in request.GET else match.func
        return view(request, **match.kwargs).content
