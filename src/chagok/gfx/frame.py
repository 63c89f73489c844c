"""A well's walls, its grid, the plate with its name, and the signs of danger."""

from functools import lru_cache

from chagok.gfx.faces import face_drawing
from chagok.gfx.images import Box, Drawing, Fade, Group, Panel, Polygon, Shape, Stamp, oval
from chagok.gfx.style import BLACK, DANGER, TARGET, WHITE, rim_colour, well_colour
from chagok.gfx.text import Font
from chagok.ui.scene.game import PlayerArea
from chagok.ui.scene.page import Tone
from chagok.ui.scene.themes import mix

GLOW = 0.24  # how much of a well's height turns red when its stack is high


class Frame:
    def __init__(
        self, font: Font, player: PlayerArea, well: Box, rim: int, plate: int, miniature: bool
    ) -> None:
        """`rim` is the walls' thickness, and `plate` the height below the floor."""
        self._font, self._theme, self._well = font, player.theme, well
        self._rim, self._plate, self._miniature = rim, plate, miniature
        self._face = player.face if miniature else None  # a larger well has it at its side
        paper = Stamp(0, 0, Panel(well.width, well.height, 0, well_colour(player.theme)))
        inside = Group(well.width, well.height, [paper, *self._grid(player)], opaque=True)
        self._inside = Stamp(well.x, well.y, inside)

    def stamps(self, danger: bool, targeted: bool, caption: str, dip: int) -> list[Stamp]:
        """`dip` is the pixels by which an impact has pushed the floor down."""
        box, rim, plate = self._well, self._rim, self._plate
        if danger:
            colour = DANGER
        elif targeted:
            colour = TARGET
        else:
            colour = rim_colour(self._theme)
        left, wide, radius = box.x - rim, box.width + 2 * rim, 0 if self._theme.pixels else 2 * rim
        floor, wall = box.y + box.height, Panel(rim, box.height, 0, colour)
        return [
            Stamp(left, box.y - rim, Panel(wide, 4 * rim, radius, colour)),
            Stamp(left, floor - 2 * radius + dip, Panel(wide, plate + 2 * radius, radius, colour)),
            Stamp(left, box.y, wall),
            Stamp(box.x + box.width, box.y, wall),
            self._inside,
            *(self._warning() if danger else []),
            *(self._name(caption, targeted, colour, dip) if plate > rim else []),
        ]

    def _name(self, caption: str, targeted: bool, plate_colour: int, dip: int) -> list[Stamp]:
        font, box, plate = self._font, self._well, self._plate
        if targeted and box.width > 7 * plate:
            caption = f"▶ {caption} ◀"
        size, top = (0.7 if self._miniature else 0.62) * plate, box.y + box.height + dip
        # The face gives way to the name.
        spare = box.width - font.width(font.words(caption, size, Tone.STRONG))
        beside = plate if self._face and spare > 1.2 * plate else 0
        name = font.whole(caption, size, Tone.STRONG, box.width + 2 * self._rim - beside)
        if sum(plate_colour.to_bytes(3)) > 450:  # red, green and blue add up to a pale colour
            name = name._replace(colour=BLACK)
        stamps = [font.centred(name, box.x + (box.width + beside) / 2, top + plate / 2)]
        if self._face and beside:
            stamps.append(Stamp(box.x, top, face_drawing(self._face, beside)))
        return stamps

    def _warning(self) -> list[Stamp]:
        """A red glow, and a sign in each corner for whoever cannot see red."""
        box = self._well
        glow = Fade(box.width, round(GLOW * box.height), (DANGER, DANGER), (130, 0))
        size, gap = box.width // 6, box.width // 40
        corners = box.x + gap, box.x + box.width - gap - size
        signs = [Stamp(x, box.y + gap, _warning_sign(size)) for x in corners]
        return [Stamp(box.x, box.y, glow), *signs]

    def _grid(self, player: PlayerArea) -> list[Stamp]:
        theme, well, box = player.theme, player.well, self._well
        size = box.width // well.width
        if theme.grid is None:
            return []
        if theme.cells == "squares" and not well.round:
            edge = round(size / 10)
            hollow = Panel(size - 2 * edge, size - 2 * edge, 0, theme.grid, edge=1)
            return [
                Stamp(x * size + edge, y * size + edge, hollow)
                for x in range(well.width)
                for y in range(well.height)
            ]
        if size < 8:
            return []
        ink, thick = mix(well_colour(theme), rim_colour(theme), 22), 1 + size // 60
        upright, level = Panel(thick, box.height, 0, ink), Panel(box.width, thick, 0, ink)
        return [
            *(Stamp(x * size, 0, upright) for x in range(1, well.width)),
            *(Stamp(0, y * size, level) for y in range(1, well.height)),
        ]


@lru_cache(maxsize=8)
def _warning_sign(size: int) -> Drawing:
    triangle = Polygon(((0.5, 0.04), (0.98, 0.9), (0.02, 0.9)), WHITE)
    mark = Shape(0.45, 0.33, 0.1, 0.32, 0.03, DANGER), oval(0.5, 0.76, 0.13, 0.13, DANGER)
    return Drawing(size, size, [triangle, *mark])
