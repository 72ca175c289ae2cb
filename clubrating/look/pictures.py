"""The logo and the icons, as PNG. An upload is drawn afresh, so only its pixels are ever served."""

from io import BytesIO

from django.core.exceptions import ValidationError
from django.core.files.uploadedfile import UploadedFile
from django.utils.translation import gettext as _
from PIL import Image, ImageDraw, ImageOps

from pools.models import Club

from .colours import accents

FORMATS = ["PNG", "JPEG", "WEBP", "GIF"]
MOST_MEGABYTES = 5
MOST_MEGAPIXELS = 16
SIDE = 512
# The corners of the squares of static/mark.svg, which is 32 wide.
SQUARES = {(5.5, 19.5): "#f6f2e8", (12.5, 12.5): "#f6f2e8", (19.5, 19.5): "#f6f2e8"}
SQUARES[19.5, 5.5] = "#eab948"


def logo_from(upload: UploadedFile) -> bytes:
    too_large = ValidationError(
        _("A logo can be up to %(megabytes)d MB and %(megapixels)d megapixels.")
        % {"megabytes": MOST_MEGABYTES, "megapixels": MOST_MEGAPIXELS}
    )
    if (upload.size or 0) > MOST_MEGABYTES * 10**6:
        raise too_large
    try:
        picture = Image.open(upload, formats=FORMATS)
        if picture.width * picture.height > MOST_MEGAPIXELS * 10**6:
            raise too_large
        logo = ImageOps.exif_transpose(picture).convert("RGBA")
    except Image.DecompressionBombError:
        raise too_large from None
    except (OSError, ValueError, SyntaxError):
        raise ValidationError(_("Choose a PNG, JPEG, WebP or GIF picture.")) from None
    logo.thumbnail((SIDE, SIDE))
    logo.info.clear()
    return _png(logo)


def icon(club: Club, side: int) -> bytes:
    """Square and opaque, with a margin, since a home screen cuts the corners off."""
    if not club.logo_digest:
        return _png(_mark(club.colour).resize((side, side)))
    square = Image.new("RGB", (side, side), "white")
    logo = Image.open(BytesIO(club.logo))
    scale = 0.8 * side / max(logo.size)
    width, height = (max(1, round(scale * length)) for length in logo.size)
    fitted = logo.resize((width, height))
    square.paste(fitted, ((side - width) // 2, (side - height) // 2), fitted)
    return _png(square)


def _mark(colour: str) -> Image.Image:
    mark = Image.new("RGB", (SIDE, SIDE), accents(colour, dark=False)["accent"])
    for (x, y), fill in SQUARES.items():
        ImageDraw.Draw(mark).rectangle([at * SIDE / 32 for at in (x, y, x + 7, y + 7)], fill)
    return mark


def _png(picture: Image.Image) -> bytes:
    file = BytesIO()
    picture.save(file, "PNG")
    return file.getvalue()
