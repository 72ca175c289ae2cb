"""Turning a live page into one that needs no server.

Patterns are enough: the markup is our templates' own, and users' text in it is escaped.
"""

import html
import re

from .addresses import ASSETS, Addresses, CopiedPage, asset_file

# In every page and feed. A file without it is someone else's.
MARK = "<!-- Published by clubrating. It replaces or removes any file that has this line. -->"
NEEDS_A_SERVER = re.compile(
    r'<(?:script\b.*?</script>|form\b.*?</form>|span class="with-script">.*?</span>'
    r'|meta name="(?:edition|htmx-config)"[^>]*>'
    r'|meta property="og:(?:url|image)" content="(?=["?])[^>]*>'
    r"|nav [^>]*data-needs-server.*?</nav>"
    r'|p class="[^"]* stale .*?</p>|div class="[^"]* trouble .*?</div>)',
    re.DOTALL,
)
ANCHOR = re.compile(r'<a\b([^>]*?) href="([^"]*)"([^>]*)>(.*?)</a>', re.DOTALL)
RESOURCE = re.compile(r'(<(?:link|img)\b[^>]*? (?:href|src)=")(/[^"]*)("[^>]*>)')
EMPTY_MENU = re.compile(r'<details class="menu(?:(?!<a |</details>).)*</details>', re.DOTALL)
INDENTATION = re.compile(r"(<textarea.*?</textarea>|<pre.*?</pre>)|\n\s+", re.DOTALL)


def is_marked(content: bytes) -> bool:
    return MARK.encode() in content[:200]


def mark(text: str) -> bytes:
    """After the doctype or XML declaration, which must come first."""
    first, _, rest = text.lstrip().partition(">")
    return f"{first}>\n{MARK}{rest}".encode()


def rewrite(text: str, page: CopiedPage, addresses: Addresses) -> tuple[bytes, list[CopiedPage]]:
    """The page with relative links, and the pages that they lead to."""
    up, here = "../" * page.file.count("/"), page.address.partition("?")[0]
    linked = []

    def anchor(match: re.Match[str]) -> str:
        before, href, after, words = match.groups()
        if not href.startswith(("/", "?")):
            return match[0]
        address, hash_, fragment = html.unescape(href).partition("#")
        address = address if address.startswith("/") else here + address
        if target := addresses.page(address):
            linked.append(target)
            href = up + target.file + hash_ + html.escape(fragment)
            return f'<a{before} href="{href}"{after}>{words}</a>'
        if "data-needs-server" in before + after or addresses.needs_a_server(address):
            return ""
        # Such as a column's heading: the words stay, and lead nowhere.
        return f"<a{before}{after}>{words}</a>".replace(' rel="nofollow"', "")

    def resource(match: re.Match[str]) -> str:
        before, address, after = match.groups()
        if 'rel="alternate"' not in before:
            return before + up + asset_file(address) + after
        feed = addresses.page(address)
        return before + up + feed.file + after if feed else ""

    text = ANCHOR.sub(anchor, NEEDS_A_SERVER.sub("", text))
    text = RESOURCE.sub(resource, EMPTY_MENU.sub("", text))
    own_style = f'<link rel="stylesheet" href="{up}{ASSETS}/static_copy.css">\n</head>'
    text = INDENTATION.sub(lambda kept: kept[1] or "\n", text.replace("</head>", own_style, 1))
    return mark(text), linked
