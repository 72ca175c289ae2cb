"""The club's logo, colour and home-screen icon."""

import re
from io import BytesIO
from itertools import product

import pytest
from django.conf import settings
from django.core.files.uploadedfile import SimpleUploadedFile
from PIL import Image, ImageColor

from clubrating.look.colours import accents
from pools.models import Club
from tests import build

RED = (200, 0, 0)


def picture(size=(900, 300), kind="PNG", mode="RGB", **options):
    file = BytesIO()
    Image.new(mode, size, RED if mode == "RGB" else 0).save(file, kind, **options)
    return file.getvalue()


def save(client, logo=None, **fields):
    upload = {"new_logo": SimpleUploadedFile("logo.png", logo)} if logo else {}
    return client.post("/club/", {"name": "Riverside", "time_zone": "UTC", **upload, **fields})


def linked(client, pattern):
    return client.get(re.search(pattern + r'="([^"]+)"', client.get("/").text)[1])


def opened(response):
    assert response["Content-Type"] == "image/png"
    return Image.open(BytesIO(response.content))


def test_a_logo_is_served_small_and_with_nothing_but_its_pixels(as_admin, as_visitor):
    save(as_admin, picture(kind="JPEG", comment="Taken at home") + b"<script>")

    served = linked(as_visitor, 'own-logo" src')

    assert opened(served).size == (512, 171)
    assert b"<script>" not in served.content
    assert b"Taken at home" not in served.content
    assert served["Cache-Control"] == "max-age=31536000"
    assert as_visitor.get("/look/logo.png?v=old")["Cache-Control"] == "max-age=0"


def test_a_logo_stays_until_it_is_removed(as_admin):
    save(as_admin, picture())
    save(as_admin, city="Leeds")
    assert opened(as_admin.get("/look/logo.png")).getpixel((0, 0))[:3] == RED
    save(as_admin, remove_logo="on")
    assert "own-logo" not in as_admin.get("/").text
    assert bytes(Club.objects.get().logo) == b""


@pytest.mark.parametrize(
    ("upload", "told"),
    [
        (lambda: b'<svg xmlns="http://www.w3.org/2000/svg"/>', "Choose a PNG"),
        (lambda: picture()[:200], "Choose a PNG"),
        (lambda: picture(kind="TIFF"), "Choose a PNG"),
        (lambda: picture() + bytes(5_000_000), "up to 5 MB"),
        (lambda: picture((4001, 4000), mode="1"), "16 megapixels"),
    ],
)
def test_a_bad_logo_is_refused_and_the_old_one_kept(as_admin, upload, told):
    save(as_admin, picture((8, 8)))
    assert told in build.text(save(as_admin, upload()))
    assert opened(as_admin.get("/look/logo.png")).size == (8, 8)


@pytest.mark.parametrize(
    ("logo", "corner"), [(None, (29, 106, 78)), ((2000, 1), (255, 255, 255))], ids=str
)
def test_the_home_screen_icons_are_opaque_squares(as_admin, as_visitor, logo, corner):
    save(as_admin, logo and picture(logo))
    manifest = linked(as_visitor, 'rel="manifest" href').json()
    icons = [as_visitor.get(icon["src"]) for icon in manifest["icons"]]
    icons.append(linked(as_visitor, 'rel="apple-touch-icon" href'))

    assert manifest["name"] == "Riverside"
    assert [opened(icon).size for icon in icons] == [(192, 192), (512, 512), (180, 180)]
    assert {opened(icon).getpixel((0, 0)) for icon in icons} == {corner}


def test_the_colour_comes_as_a_stylesheet(as_admin, as_visitor):
    assert "colours.css" not in as_visitor.get("/").text
    assert "Give a colour" in build.text(save(as_admin, colour="red;}"))
    save(as_admin, colour="#7A1F2B")
    assert "/look/colours.css?v=7a1f2b" in as_visitor.get("/").text
    assert "--accent: #7a1f2b;" in as_visitor.get("/look/colours.css").text


def contrast(*colours):
    """As WCAG 2 defines it."""

    def luminance(colour):
        parts = (part / 255 for part in ImageColor.getrgb(colour))
        linear = (c / 12.92 if c <= 0.04045 else ((c + 0.055) / 1.055) ** 2.4 for c in parts)
        return sum(c * share for c, share in zip(linear, (0.2126, 0.7152, 0.0722), strict=True))

    return (max(map(luminance, colours)) + 0.05) / (min(map(luminance, colours)) + 0.05)


@pytest.mark.parametrize("dark", [False, True])
def test_any_colour_reads_on_every_ground(dark):
    block = (settings.ASSETS / "static/css/theme.css").read_text().split(":root")[1 + dark]
    theme = dict(re.findall(r"--([\w-]+): (#\w+);", block))
    grounds = ("paper", "surface", "tint", "gold-tint", "loss-tint", "on-accent")
    pairs = [*product(("accent", "accent-strong"), grounds)]
    pairs += product(("ink", "quiet", "gain", "loss"), ["tint"])
    for parts in product(("00", "55", "aa", "ff"), repeat=3):
        own = theme | accents("#" + "".join(parts), dark)
        assert [pair for pair in pairs if contrast(*map(own.get, pair)) < 4.5] == [], parts
