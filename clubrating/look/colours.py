"""The theme's accents for any colour: its hue is kept, and its lightness moves until it reads."""

from colorsys import hls_to_rgb, rgb_to_hls

# WCAG asks 4.5 of text. Against white and black, these leave that much on every tint of the theme.
ON_WHITE = 5.6
ON_BLACK = 8.5
STEPS = 200


def accents(colour: str, dark: bool) -> dict[str, str]:
    """By the names that static/css/theme.css gives them."""
    hue, lightness, saturation = rgb_to_hls(*_channels(colour))
    end, ground, least = (1, "#000000", ON_BLACK) if dark else (0, "#ffffff", ON_WHITE)
    shades = (
        _written(hue, lightness + (end - lightness) * step / STEPS, saturation)
        for step in range(STEPS + 1)
    )
    readable = [shade for shade in shades if _contrast(shade, ground) >= least]
    return {
        "accent": readable[0],
        "accent-strong": readable[len(readable) // 4],
        "on-accent": "#131715" if dark else "#ffffff",
        "tint": _written(hue, 0.18 if dark else 0.955, saturation * (0.2 if dark else 0.45)),
    }


def _channels(colour: str) -> list[float]:
    return [byte / 255 for byte in bytes.fromhex(colour[1:])]


def _written(hue: float, lightness: float, saturation: float) -> str:
    return "#" + bytes(round(255 * each) for each in hls_to_rgb(hue, lightness, saturation)).hex()


def _contrast(one: str, other: str) -> float:
    darker, lighter = sorted(map(_luminance, (one, other)))
    return (lighter + 0.05) / (darker + 0.05)


def _luminance(colour: str) -> float:
    red, green, blue = (
        each / 12.92 if each <= 0.04045 else ((each + 0.055) / 1.055) ** 2.4
        for each in _channels(colour)
    )
    return 0.2126 * red + 0.7152 * green + 0.0722 * blue
