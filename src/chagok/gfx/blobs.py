"""The round cells of Chains. Each colour has its own face, so that colour is not needed."""

from functools import lru_cache
from math import cos, pi, sin

from chagok.gfx.images import Drawing, Polygon, Shape, oval
from chagok.gfx.style import BLACK, THREAT, WHITE
from chagok.ui.scene.themes import mix

LEFT, RIGHT, UP, DOWN = 1, 2, 4, 8  # the bits of `joins`: the sides with a neighbour of its colour
Shapes = list[Shape | Polygon]
_LEFT_EYE, _RIGHT_EYE = 0.35, 0.65  # how far across they are
_EYES = _LEFT_EYE, _RIGHT_EYE


@lru_cache(maxsize=1024)
def blob(letter: str, colour: int, size: int, joins: int = 0, startled: bool = False) -> Drawing:
    dark = mix(colour, BLACK, 45)
    small = letter == "O"  # nuisance
    across = 0.84 if small else 0.98
    shapes: Shapes = [oval(0.5, 0.5, across, across, dark), *_necks(joins, 0.62, dark)]
    shapes += [oval(0.5, 0.49, across - 0.1, across - 0.11, colour), *_necks(joins, 0.52, colour)]
    shapes += [
        oval(0.5, 0.7, across * 0.62, 0.3, mix(colour, WHITE, 22)),
        oval(0.36, 0.27 if small else 0.22, 0.24, 0.12, WHITE, 150),
    ]
    ink = mix(colour, BLACK, 82)
    return Drawing(
        size, size, shapes + (_startled(ink) if startled else _face(letter, colour, ink))
    )


def _necks(joins: int, thick: float, colour: int) -> Shapes:
    """The bridges to a cell's neighbours. Each narrows to the edge, where it meets the other's."""
    # Work out the one that points right, and then flip or turn it for the other sides.
    along = [(0.5 + step / 12, thick / 2 + 0.13 * (1 - step / 6) ** 2) for step in range(7)]
    side = [(far, 0.5 - half) for far, half in along]
    outline = [*side, *[(far, 1 - off) for far, off in reversed(side)]]
    turned = {
        RIGHT: outline,
        LEFT: [(1 - far, off) for far, off in outline],
        DOWN: [(off, far) for far, off in outline],
        UP: [(off, 1 - far) for far, off in outline],
    }
    return [Polygon(tuple(points), colour) for way, points in turned.items() if joins & way]


def _face(letter: str, colour: int, ink: int) -> Shapes:
    if letter == "O":
        return [*[oval(x, 0.5, 0.1, 0.13, ink) for x in (0.39, 0.61)], _line(0.5, 0.66, 0.16, ink)]
    if letter == "Y":  # laughing
        return [*[_arc(x, 0.5, 0.1, -1, ink) for x in _EYES], _mouth(ink)]
    left_eye = _eye(_LEFT_EYE, ink)
    eyes = left_eye + _eye(_RIGHT_EYE, ink)
    if letter == "R":  # fierce
        brows = ((0.19, 0.3), (0.81, 0.3), (0.81, 0.35), (0.5, 0.45), (0.19, 0.35))
        return [*eyes, Polygon(brows, colour), _arc(0.5, 0.77, 0.08, -1, ink)]
    if letter == "B":  # sleepy
        lids = [_line(x, 0.46, 0.29, ink) for x in _EYES]
        return [
            *eyes,
            Shape(0.2, 0.3, 0.6, 0.16, 0, colour),
            *lids,
            oval(0.5, 0.73, 0.09, 0.09, ink),
        ]
    if letter == "P":  # winking
        return [*left_eye, _arc(_RIGHT_EYE, 0.46, 0.1, 1, ink), _line(0.52, 0.72, 0.18, ink)]
    return [*eyes, _arc(0.5, 0.69, 0.11, 1, ink)]


def _eye(x: float, ink: int) -> Shapes:
    white = oval(x, 0.47, 0.27, 0.31, WHITE)
    pupil = oval(0.9 * x + 0.05, 0.49, 0.15, 0.19, ink)
    glint = oval(0.9 * x + 0.03, 0.45, 0.06, 0.06, WHITE)
    return [white, pupil, glint]


def _startled(ink: int) -> Shapes:
    eyes: Shapes = []
    for x in 0.33, 0.67:
        eyes += [oval(x, 0.44, 0.34, 0.38, WHITE), oval(x, 0.44, 0.08, 0.08, ink)]
    return [*eyes, oval(0.5, 0.75, 0.17, 0.2, ink)]


def _line(x: float, y: float, wide: float, ink: int) -> Shape:
    return Shape(x - wide / 2, y - 0.022, wide, 0.044, 0.02, ink)


def _curve(x: float, y: float, radius: float, way: int) -> list[tuple[float, float]]:
    return [(x + radius * cos(n * pi / 8), y + way * radius * sin(n * pi / 8)) for n in range(9)]


def _arc(x: float, y: float, radius: float, way: int, ink: int) -> Polygon:
    """A smile, or with a `way` of -1 a frown."""
    outer, inner = _curve(x, y, radius + 0.025, way), _curve(x, y, radius - 0.025, way)
    return Polygon((*outer, *reversed(inner)), ink)


def _mouth(ink: int) -> Polygon:
    return Polygon(tuple(_curve(0.5, 0.63, 0.15, 1)), ink)


@lru_cache(maxsize=64)
def spot(colour: int, size: int, across: float, alpha: int) -> Drawing:
    return Drawing(size, size, [oval(0.5, 0.5, across, across, colour, alpha)])


@lru_cache(maxsize=16)
def cross(colour: int, size: int) -> Drawing:
    bar = (0.22, 0.31), (0.31, 0.22), (0.78, 0.69), (0.69, 0.78)
    other = tuple((1 - x, y) for x, y in bar)
    return Drawing(size, size, [Polygon(bar, colour), Polygon(other, colour)])


@lru_cache(maxsize=32)
def token(worth: int, size: int) -> Drawing:
    """A sign in the tray: for 1, 6, 30, 180, 360, 720 or 1,440 nuisance."""
    if worth <= 30:  # a ball with eyes
        across, colour = {1: (0.45, 0xC9CDE0), 6: (0.8, 0xC9CDE0), 30: (0.9, THREAT)}[worth]
        body = oval(0.5, 0.5, across, across, colour)._replace(fades_to=mix(colour, BLACK, 35))
        eyes = [
            oval(0.5 + x * across, 0.5, across / 7, across / 5, 0x20223A) for x in (-0.16, 0.16)
        ]
        return Drawing(size, size, [body, *eyes])
    if worth == 360:  # a moon
        outer = [(0.55 - 0.45 * sin(n * pi / 10), 0.5 - 0.45 * cos(n * pi / 10)) for n in range(11)]
        inner = [(0.7 - (0.55 - x) * 0.6, y) for x, y in reversed(outer)]
        return Drawing(size, size, [Polygon((*outer, *inner), 0xFFD54A)])
    if worth == 720:  # a crown
        crown = (0.12, 0.85), (0.05, 0.25), (0.3, 0.5), (0.5, 0.1), (0.7, 0.5), (0.95, 0.25)
        return Drawing(size, size, [Polygon((*crown, (0.88, 0.85)), 0xFFB52E)])
    # The other two are stars, whose corners are alternately far from the centre and near it.
    points, colour = (5, 0xFFE25A) if worth == 180 else (8, 0x7FE0FF)
    reach = [(0.5 if n % 2 == 0 else 0.23, n * pi / points) for n in range(2 * points)]
    star = tuple((0.5 + far * sin(angle), 0.52 - far * cos(angle)) for far, angle in reach)
    return Drawing(size, size, [Polygon(star, colour)])
