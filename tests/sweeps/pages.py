"""Reading a response as a browser would: its text, its links and its forms."""

import zipfile
from dataclasses import dataclass, field
from html.parser import HTMLParser
from io import BytesIO
from urllib.parse import urldefrag, urljoin


def contents(response):
    """All the text in it, that of a workbook included."""
    body = response.getvalue()
    if body.startswith(b"PK"):
        with zipfile.ZipFile(BytesIO(body)) as workbook:
            body = b"".join(map(workbook.read, workbook.namelist()))
    return f"{response.headers}\n{body.decode(errors='replace')}"


@dataclass
class Form:
    method: str
    action: str
    # {name: (type, value)}; a button's type is "submit".
    fields: dict = field(default_factory=dict)
    # Where its buttons send it, if elsewhere.
    other_actions: set = field(default_factory=set)


class Page(HTMLParser):
    def __init__(self, address, text):
        super().__init__()
        self.address, self.links, self.forms = address, set(), []
        self._select = None
        self.feed(text)

    def handle_starttag(self, tag, attrs):
        attrs = dict(attrs)
        for key in ("href", "src", "hx-get", "data-players"):
            if attrs.get(key):
                self.links.add(self._whole(attrs[key]))
        if tag == "form":
            self.forms.append(
                Form(attrs.get("method", "get"), self._whole(attrs.get("action", "")))
            )
        elif self.forms:
            if "formaction" in attrs:
                self.forms[-1].other_actions.add(self._whole(attrs["formaction"]))
            self._note_field(self.forms[-1].fields, tag, attrs)

    def _note_field(self, fields, tag, attrs):
        name, value = attrs.get("name"), attrs.get("value") or ""
        if tag == "option" and self._select:
            if "selected" in attrs or not fields[self._select][1]:
                fields[self._select] = ("select", value)
        elif name and tag in ("input", "button", "select", "textarea"):
            kind = {"input": attrs.get("type", "text"), "button": "submit"}.get(tag, tag)
            if kind in ("checkbox", "radio"):
                value = (value or "on") if "checked" in attrs else fields.get(name, ("", ""))[1]
            fields[name] = (kind, value)
            self._select = name if tag == "select" else None

    def _whole(self, link):
        return urldefrag(urljoin(self.address, link)).url.removeprefix("http://testserver")
