"""What lies behind a game: a theme's colours, and its faint pattern."""

from collections.abc import Callable
from math import cos, radians, sin, tau

from chagok.core.prng import Prng
from chagok.gfx.images import Drawing, Fade, Polygon, Shape, Stamp, oval
from chagok.gfx.viewport import Viewport
from chagok.ui.scene.themes import Backdrop

Shapes = list[Shape | Polygon]
# In a page's units.
TILE = 240
HORIZON_WIDTH, HORIZON_HEIGHT = 640, 300
# Where each drifting piece is, as fractions of the screen, with its size and its angle.
_DRIFTING = (
    (0.05, 0.16, 230, 20),
    (0.2, 0.62, 150, -28),
    (0.07, 0.9, 270, 62),
    (0.24, 0.06, 120, 40),
    (0.79, 0.1, 140, -15),
    (0.95, 0.36, 250, 32),
    (0.77, 0.58, 110, 70),
    (0.87, 0.9, 280, -22),
)
_PIECES = (
    ((-1, 0), (0, 0), (1, 0), (0, -1)),
    ((-1, 0), (0, 0), (0, -1), (1, -1)),
    ((-1, 0), (0, 0), (1, 0), (1, -1)),
)


def backdrop_stamps(backdrop: Backdrop, round_cells: bool, view: Viewport) -> list[Stamp]:
    sky = Stamp(0, 0, Fade(view.width, view.height, (backdrop.top, backdrop.bottom)))
    if backdrop.pattern == "pieces":
        return [sky, *_drifting(backdrop.ink, round_cells, view)]
    if backdrop.pattern in _HORIZONS:
        draw, alpha = _HORIZONS[backdrop.pattern]
        wide, tall = round(HORIZON_WIDTH * view.unit) or 1, round(HORIZON_HEIGHT * view.unit)
        strip = Drawing(wide, tall, draw(backdrop.ink))
        starts = range(0, view.width, wide)
        return [sky, *(Stamp(x, view.height - tall, strip, alpha) for x in starts)]
    draw, alpha = _TILES[backdrop.pattern]
    size = max(48, round(TILE * view.unit / 48) * 48)  # so that its parts are whole pixels
    tile = Drawing(size, size, draw(backdrop.ink))
    corners = [(x, y) for x in range(0, view.width, size) for y in range(0, view.height, size)]
    return [sky, *(Stamp(x, y, tile, alpha) for x, y in corners)]


def _drifting(ink: int, round_cells: bool, view: Viewport) -> list[Stamp]:
    stamps = []
    for number, (across, down, units, degrees) in enumerate(_DRIFTING):
        size, cells = round(units * view.unit), _PIECES[number % len(_PIECES)]
        shapes = [_turned_cell(x, y, degrees, ink, round_cells) for x, y in cells]
        x, y = round(across * view.width - size / 2), round(down * view.height - size / 2)
        stamps.append(Stamp(x, y, Drawing(size, size, shapes), alpha=10 + units // 30))
    return stamps


def _turned_cell(x: int, y: int, degrees: int, ink: int, round_cell: bool) -> Shape | Polygon:
    turn = radians(degrees)

    def point(dx: float, dy: float) -> tuple[float, float]:
        across, down = (x + dx) / 4.2, (y + dy + 0.4) / 4.2
        turned = across * cos(turn) - down * sin(turn), across * sin(turn) + down * cos(turn)
        return 0.5 + turned[0], 0.5 + turned[1]

    if round_cell:
        return oval(*point(0, 0), 0.25, 0.25, ink)
    corners = (-0.46, -0.46), (0.46, -0.46), (0.46, 0.46), (-0.46, 0.46)
    return Polygon(tuple(point(*corner) for corner in corners), ink)


def _dots(ink: int) -> Shapes:
    return [oval((x + 0.5) / 6, (y + 0.5) / 6, 0.03, 0.03, ink) for x in range(6) for y in range(6)]


def _scanlines(ink: int) -> Shapes:
    return [Shape(0, y / 48, 1, 1 / 120, 0, ink) for y in range(48)]


def _tiles(ink: int) -> Shapes:
    dark = [(x, y) for x in range(4) for y in range(4) if (x + y) % 2]
    return [Shape(x / 4, y / 4, 1 / 4, 1 / 4, 0, ink) for x, y in dark]


def _bricks(ink: int) -> Shapes:
    return [
        Shape((x - y % 2 / 2) / 3 + 0.01, y / 6 + 0.01, 1 / 3 - 0.02, 1 / 6 - 0.02, 0, ink)
        for x in range(4)
        for y in range(6)
    ]


def _hills(ink: int) -> Shapes:
    """In steps, as a screen of large pixels would draw them."""
    tops = [0.5 + 0.28 * sin(tau * x / 32) + 0.14 * sin(3 * tau * x / 32) for x in range(32)]
    return [Shape(x / 32, round(top * 15) / 15, 1 / 32, 1, 0, ink) for x, top in enumerate(tops)]


def _skyline(ink: int) -> Shapes:
    random, shapes = Prng(5), Shapes([Shape(0, 0.8, 1, 0.2, 0, ink)])
    for tower in range(10):
        top = 0.1 + random.below(60) / 100
        shapes.append(Shape(tower / 10, top, 0.094, 1, 0, ink))
        for _ in range(5):
            x, y = tower / 10 + 0.015 + random.below(3) * 0.025, top + 0.05 + random.below(8) * 0.07
            if y < 0.8:  # the keys are written below that
                shapes.append(Shape(x, y, 0.012, 0.03, 0, 0x8A6A48))
    return shapes


# Each pattern's shapes, and how strongly it shows.
Pattern = tuple[Callable[[int], Shapes], int]
_TILES: dict[str, Pattern] = {
    "dots": (_dots, 28),
    "scanlines": (_scanlines, 16),
    "tiles": (_tiles, 9),
    "bricks": (_bricks, 16),
}
_HORIZONS: dict[str, Pattern] = {"hills": (_hills, 22), "skyline": (_skyline, 170)}
