"""Images as pygame surfaces."""

import os
from functools import lru_cache

import pygame
from pygame import SRCALPHA, Rect, Surface

from chagok.gfx.images import LINE, OPAQUE, Drawing, Fade, Image, Panel, Polygon, Shape, Words

FONT = os.path.join(os.path.dirname(__file__), "..", "..", "fonts", "Pretendard-Bold.otf")
OUTLINE = 0x0A0C1E


@lru_cache(maxsize=48)
def _font(size: int) -> pygame.font.Font:
    pygame.font.init()
    return pygame.font.Font(FONT, size)


@lru_cache(maxsize=4096)
def measure(text: str, size: int) -> int:
    return _font(size).size(text.replace("\0", " "))[0]


def render(image: Image) -> Surface:
    if isinstance(image, Drawing):
        return _drawing(image)
    if isinstance(image, Panel):
        return _panel(image)
    return _fade(image) if isinstance(image, Fade) else _words(image)


def _rgba(colour: int, alpha: int = OPAQUE) -> pygame.Color:
    return pygame.Color(colour >> 16, colour >> 8 & 255, colour & 255, alpha)


def _clear(size: tuple[int, int], colour: int) -> Surface:
    """Unseen pixels have the colour too, or smoothing would darken every edge."""
    surface = Surface(size, SRCALPHA)
    surface.fill(_rgba(colour, 0))
    return surface


def _drawing(drawing: Drawing) -> Surface:
    """pygame's shapes have hard edges, so they are drawn larger and shrunk."""
    times = 3 if drawing.width < 40 else 2
    size = wide, tall = drawing.width * times, drawing.height * times
    sheet = _clear(size, drawing.shapes[0].colour)
    for shape in drawing.shapes:
        fades = isinstance(shape, Shape) and shape.fades_to is not None
        layer = _clear(size, shape.colour) if fades or shape.alpha < OPAQUE else sheet
        ink = _rgba(0xFFFFFF if fades else shape.colour, shape.alpha)
        if isinstance(shape, Polygon):
            pygame.draw.polygon(layer, ink, [(x * wide, y * tall) for x, y in shape.points])
        else:
            left, top = round(shape.x * wide), round(shape.y * tall)
            right, foot = (
                round((shape.x + shape.width) * wide),
                round((shape.y + shape.height) * tall),
            )
            box = Rect(left, top, right - left, foot - top)
            if shape.radius >= 1:
                pygame.draw.ellipse(layer, ink, box)
            else:
                pygame.draw.rect(layer, ink, box, border_radius=round(shape.radius * wide))
            if shape.fades_to is not None:
                shade = _fade(Fade(box.width, box.height, (shape.colour, shape.fades_to)))
                layer.blit(shade, box, special_flags=pygame.BLEND_RGB_MULT)
        if layer is not sheet:
            sheet.blit(layer, (0, 0))
    return pygame.transform.smoothscale(sheet, (drawing.width, drawing.height))


def _panel(panel: Panel) -> Surface:
    """Only the corners need smoothing."""
    wide, tall = size = max(1, panel.width), max(1, panel.height)
    radius = min(panel.radius, wide // 2, tall // 2)
    plain = panel.alpha == OPAQUE and not (radius or panel.edge)
    surface = Surface(size) if plain else _clear(size, panel.colour)
    ink = _rgba(panel.colour, panel.alpha)
    pygame.draw.rect(surface, ink, surface.get_rect(), panel.edge)
    if radius:
        corners = _corners(radius, panel.colour, panel.alpha, panel.edge)
        for x, y in (0, 0), (0, 1), (1, 0), (1, 1):
            at = Rect(x * (wide - radius), y * (tall - radius), radius, radius)
            surface.fill(0, at)
            part = x * radius, y * radius, radius, radius
            surface.blit(corners, at, part, pygame.BLEND_RGBA_MAX)
    return surface


@lru_cache(maxsize=128)
def _corners(radius: int, colour: int, alpha: int, edge: int) -> Surface:
    large = _clear((8 * radius, 8 * radius), colour)
    pygame.draw.circle(large, _rgba(colour, alpha), (4 * radius,) * 2, 4 * radius, 4 * edge)
    return pygame.transform.smoothscale(large, (2 * radius, 2 * radius))


def _fade(fade: Fade) -> Surface:
    tall = max(1, fade.height)
    column = Surface((1, tall), 0 if min(fade.alphas) == OPAQUE else SRCALPHA)
    top, foot = map(_rgba, fade.colours, fade.alphas)
    for y in range(tall):
        column.set_at((0, y), top.lerp(foot, y / tall))
    return pygame.transform.scale(column, (max(1, fade.width), tall))


def _words(words: Words) -> Surface:
    font, wide = _font(words.size), measure(words.text, words.size)
    tall = round(words.size * LINE)
    surface = _clear((max(1, wide), tall), words.colour)
    if not wide:
        return surface
    letters = font.render(words.text, True, _rgba(words.colour))
    y = (tall - letters.get_height()) // 2
    if words.outlined:  # within the same size, so the letters give up a little of theirs
        edge = max(1, words.size // 14)
        letters = pygame.transform.smoothscale(
            letters, (max(1, wide - 2 * edge), letters.get_height())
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
