"""Renders each kind of image in `gfx/images.py` as a pygame surface."""

import os
from functools import lru_cache

import pygame
from pygame import SRCALPHA, Rect, Surface

from chagok.gfx.images import LINE, OPAQUE, Drawing, Fade, Panel, Polygon, Shape, Words

FONT = os.path.join(os.path.dirname(__file__), "..", "..", "fonts", "Pretendard-Bold.otf")
OUTLINE = 0x0A0C1E


@lru_cache(maxsize=48)
def _font(size: int) -> pygame.font.Font:
    pygame.font.init()
    return pygame.font.Font(FONT, size)


@lru_cache(maxsize=4096)
def measure(text: str, size: int) -> int:
    width, _ = _font(size).size(text.replace("\0", " "))  # pygame refuses a null character
    return width


def render(image: Drawing | Panel | Fade | Words) -> Surface:
    if isinstance(image, Drawing):
        return _drawing(image)
    if isinstance(image, Panel):
        return _panel(image)
    if isinstance(image, Fade):
        return _fade(image)
    return _words(image)


def _rgba(colour: int, alpha: int = OPAQUE) -> pygame.Color:
    """Split a colour written as 0xRRGGBB into its three bytes."""
    return pygame.Color(colour >> 16, colour >> 8 & 255, colour & 255, alpha)


def _transparent(size: tuple[int, int], colour: int) -> Surface:
    """A transparent surface. Its pixels still have a colour, or smoothing would darken edges."""
    surface = Surface(size, SRCALPHA)
    surface.fill(_rgba(colour, 0))
    return surface


def _drawing(drawing: Drawing) -> Surface:
    """pygame's shapes have hard edges, so they are drawn larger and shrunk."""
    scale = 3 if drawing.width < 40 else 2
    size = width, height = drawing.width * scale, drawing.height * scale
    large = _transparent(size, drawing.shapes[0].colour)
    for shape in drawing.shapes:
        fades = isinstance(shape, Shape) and shape.fades_to is not None
        # pygame's shapes replace pixels instead of blending, so a see-through shape needs a layer
        # of its own. So does one that fades: it is drawn in white, and multiplied by a gradient.
        layer = _transparent(size, shape.colour) if fades or shape.alpha < OPAQUE else large
        colour = _rgba(0xFFFFFF if fades else shape.colour, shape.alpha)
        if isinstance(shape, Polygon):
            pygame.draw.polygon(layer, colour, [(x * width, y * height) for x, y in shape.points])
        else:
            left, top = round(shape.x * width), round(shape.y * height)
            right = round((shape.x + shape.width) * width)
            bottom = round((shape.y + shape.height) * height)
            box = Rect(left, top, right - left, bottom - top)
            if shape.radius >= 1:
                pygame.draw.ellipse(layer, colour, box)
            else:
                pygame.draw.rect(layer, colour, box, border_radius=round(shape.radius * width))
            if shape.fades_to is not None:
                shade = _fade(Fade(box.width, box.height, (shape.colour, shape.fades_to)))
                layer.blit(shade, box, special_flags=pygame.BLEND_RGB_MULT)
        if layer is not large:
            large.blit(layer, (0, 0))
    return pygame.transform.smoothscale(large, (drawing.width, drawing.height))


def _panel(panel: Panel) -> Surface:
    """Draw a plain box, and replace its corners with the quarters of a smooth circle."""
    width, height = size = max(1, panel.width), max(1, panel.height)
    radius = min(panel.radius, width // 2, height // 2)
    plain = panel.alpha == OPAQUE and not (radius or panel.edge)
    surface = Surface(size) if plain else _transparent(size, panel.colour)
    colour = _rgba(panel.colour, panel.alpha)
    pygame.draw.rect(surface, colour, surface.get_rect(), panel.edge)
    if radius:
        corners = _corners(radius, panel.colour, panel.alpha, panel.edge)
        for x, y in (0, 0), (0, 1), (1, 0), (1, 1):
            at = Rect(x * (width - radius), y * (height - radius), radius, radius)
            surface.fill(0, at)
            part = x * radius, y * radius, radius, radius
            surface.blit(corners, at, part, pygame.BLEND_RGBA_MAX)
    return surface


@lru_cache(maxsize=128)
def _corners(radius: int, colour: int, alpha: int, edge: int) -> Surface:
    """A circle, which is made smooth by drawing it four times too large and shrinking it."""
    large_radius = 4 * radius
    large = _transparent((2 * large_radius, 2 * large_radius), colour)
    centre = large_radius, large_radius
    pygame.draw.circle(large, _rgba(colour, alpha), centre, large_radius, 4 * edge)
    return pygame.transform.smoothscale(large, (2 * radius, 2 * radius))


def _fade(fade: Fade) -> Surface:
    height = max(1, fade.height)
    column = Surface((1, height), 0 if min(fade.alphas) == OPAQUE else SRCALPHA)
    top, bottom = map(_rgba, fade.colours, fade.alphas)
    for y in range(height):
        column.set_at((0, y), top.lerp(bottom, y / height))
    return pygame.transform.scale(column, (max(1, fade.width), height))


def _words(words: Words) -> Surface:
    font, width = _font(words.size), measure(words.text, words.size)
    height = round(words.size * LINE)
    surface = _transparent((max(1, width), height), words.colour)
    if not width:
        return surface
    letters = font.render(words.text, True, _rgba(words.colour))
    y = (height - letters.get_height()) // 2
    if words.outlined:
        # The outline is a dark copy of the letters, shifted each way. It must fit in the same
        # width, so the letters are narrowed a little.
        edge = max(1, words.size // 14)
        letters = pygame.transform.smoothscale(
            letters, (max(1, width - 2 * edge), letters.get_height())
        )
        dark = letters.copy()
        dark.fill(_rgba(OUTLINE), special_flags=pygame.BLEND_RGB_MIN)
        surface.fblits(
            [(dark, (edge * dx, y + edge * dy)) for dx in (0, 1, 2) for dy in (-1, 0, 1)]
        )
        surface.blit(letters, (edge, y))
    else:
        surface.blit(letters, (0, y))
    return surface
