"""Making a copy in a folder, and reading it as a browser would."""

from html.parser import HTMLParser
from urllib.parse import urlsplit

from publishing.static_copy.publisher import write_folder

ADDRESS = "https://example.org/ratings/"


def publish(folder, listener=lambda *progress: None):
    return write_folder(folder, ADDRESS, listener)


def contents(folder):
    files = (path for path in folder.rglob("*") if path.is_file())
    return {path.relative_to(folder).as_posix(): path.read_bytes() for path in files}


def files_with(folder, word):
    found = contents(folder).items()
    return [
        path for path, content in found if word.lower().encode() in path.encode() + content.lower()
    ]


def differing(one, other):
    one, other = contents(one), contents(other)
    return sorted(path for path in {*one, *other} if one.get(path) != other.get(path))


class Markup(HTMLParser):
    def __init__(self, text):
        super().__init__()
        self.tags, self.links = set(), set()
        self.feed(text)

    def handle_starttag(self, tag, attributes):
        self.tags.add(tag)
        for name, value in attributes:
            if name in ("href", "src") or (name == "content" and value.startswith(ADDRESS)):
                self.links.add(value)


def faults(folder):
    """Links that lead to no file of the copy, and controls that could not work."""
    found = []
    for page in folder.rglob("*.html"):
        markup = Markup(page.read_text("utf-8"))
        found += [(page, tag) for tag in markup.tags & {"form", "script", "button", "input"}]
        for link in markup.links:
            parts = urlsplit(link.removeprefix(ADDRESS))
            target = (folder if link.startswith(ADDRESS) else page.parent) / parts.path
            if parts.netloc not in ("gacrux.no", "") or (parts.path and not target.is_file()):
                found.append((page, link))
    return found
