"""The bots' faces."""

from functools import lru_cache

from chagok.gfx.icons import arc, line, star
from chagok.gfx.images import Drawing, Polygon, Shape, oval
from chagok.gfx.style import BLACK, WHITE
from chagok.ui.scene.pictures import Face, Hue
from chagok.ui.scene.themes import mix

Shapes = list[Shape | Polygon]
_VISOR, _LIGHT = 0x141833, 0xEAFBFF
_EYES_ACROSS, _EYES_DOWN, _MOUTH_DOWN = (0.36, 0.64), 0.55, 0.72


@lru_cache(maxsize=64)
def face_drawing(face: Face, size: int) -> Drawing:
    light, dark = mix(face.hue, WHITE, 30), mix(face.hue, BLACK, 25)
    return Drawing(
        size,
        size,
        [
            Shape(0.02, 0.48, 0.96, 0.24, 0.07, dark),  # its ears
            *_hat(face.hat, light),
            Shape(0.09, 0.24, 0.82, 0.72, 0.24, light, fades_to=dark),
            Shape(0.17, 0.37, 0.66, 0.47, 0.16, _VISOR),
            oval(0.3, 0.305, 0.18, 0.055, WHITE, 150),
            *(shape for x in _EYES_ACROSS for shape in _eye(face.eyes, x)),
            *_mouth(face.mouth),
        ],
    )


def _eye(kind: str, x: float) -> Shapes:
    y, inward = _EYES_DOWN, 1 if x < 0.5 else -1
    if kind == "^":
        return [Polygon(arc(x, y + 0.03, 0.06, 0.045, -90, 90), _LIGHT)]
    if kind == "-":
        return [Shape(x - 0.075, y - 0.02, 0.15, 0.05, 0.025, _LIGHT)]
    if kind == "*":
        return [Polygon(star(x, y, 0.11, 4), Hue.YELLOW)]
    eye = oval(x, y, 0.13, 0.16, _LIGHT)
    if kind == ">":  # a frowning brow hides part of it
        return [
            eye,
            Polygon(
                line((x - 0.09 * inward, y - 0.11), (x + 0.09 * inward, y - 0.03), 0.09), _VISOR
            ),
        ]
    return [eye]


def _mouth(kind: str) -> Shapes:
    y = _MOUTH_DOWN
    if kind == "w":
        return [Polygon(arc(x, y - 0.02, 0.042, 0.028, 90, 270), _LIGHT) for x in (0.458, 0.542)]
    if kind == "v":
        return [Polygon(arc(0.5, y - 0.07, 0.1, 0.034, 120, 240), _LIGHT)]
    if kind == "_":
        return [Shape(0.43, y, 0.14, 0.03, 0.015, _LIGHT)]
    across = 0.085 if kind == "o" else 0.04
    return [oval(0.5, y + 0.01, across, across, _LIGHT)]


def _hat(kind: str, colour: int) -> Shapes:
    if kind == "sprout":
        leaves = [oval(0.39, 0.12, 0.21, 0.12, 0x7BE495), oval(0.61, 0.08, 0.23, 0.13, 0x7BE495)]
        return [Shape(0.48, 0.1, 0.04, 0.2, 0, 0x4DB868), *leaves]
    if kind == "antenna":
        return [Shape(0.48, 0.1, 0.04, 0.2, 0, colour), oval(0.5, 0.09, 0.14, 0.14, WHITE)]
    if kind == "crown":
        tips = (0.24, 0.04), (0.39, 0.15), (0.5, 0.0), (0.61, 0.15), (0.76, 0.04)
        return [Polygon(((0.28, 0.28), *tips, (0.72, 0.28)), 0xFFD54A)]
    if kind in ("ears", "horns"):
        left = ((0.12, 0.42), (0.15, 0.06), (0.44, 0.28))
        if kind == "horns":
            left, colour = ((0.18, 0.36), (0.08, 0.03), (0.36, 0.28)), 0xFFF1D0
        return [Polygon(left, colour), Polygon(tuple((1 - x, y) for x, y in left), colour)]
    return []
