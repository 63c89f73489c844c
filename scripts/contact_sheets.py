"""Draw every screen, in both languages and at five sizes, on sheets to look through.

    .venv/bin/python scripts/contact_sheets.py FOLDER [--only WORD ...] [--display 80x24 ...]

The screens, and the ways to them, are listed in tests/helpers/every_screen.py. A terminal is drawn
in DejaVu Sans Mono, which must be installed.
"""

import argparse
import itertools
import sys
import tempfile
from functools import cache
from pathlib import Path

import pygame
from PIL import Image, ImageDraw, ImageFont

from chagok.gfx.painter import Painter
from chagok.hosts.window import raster
from chagok.hosts.window.canvas import Canvas
from chagok.ui.stored.settings import LANGUAGES
from chagok.vt.colour import Depth, Look

sys.path.insert(0, str(Path(__file__).resolve().parents[1] / "tests"))
from helpers.every_screen import DISPLAYS, SCREENS, visit

SHEET_WIDTH, SHEET_HEIGHT, CAPTION = 2000, 1500, 22
CELL_WIDTH, CELL_HEIGHT = 8, 16
# The quarters that each block character fills: top left, top right, bottom left, bottom right.
QUARTERS = {"▀": "1100", "▄": "0011", "▟": "0111", "▙": "1011", "▜": "1101", "▛": "1110"}


@cache
def font(character: str, bold: bool) -> ImageFont.FreeTypeFont:
    if "ㄱ" <= character <= "힣":
        return ImageFont.truetype(raster.FONT, 14)
    if "⠀" <= character <= "⣿":
        return ImageFont.truetype("DejaVuSans.ttf", 13)
    return ImageFont.truetype("DejaVuSansMono-Bold.ttf" if bold else "DejaVuSansMono.ttf", 13)


def colour(name: str, default: str) -> str:
    """pyte gives a colour as six digits."""
    if name == "default":
        return default
    return f"#{name}"


def terminal_picture(desk, size: tuple[int, int]) -> Image.Image:
    desk.size, desk.look = size, Look(Depth.TRUE, unicode=True)
    picture = Image.new("RGB", (size[0] * CELL_WIDTH, size[1] * CELL_HEIGHT))
    pen, letters = ImageDraw.Draw(picture), []
    for y, row in enumerate(desk.screen.cells()):
        for x, cell in enumerate(row):
            ink, paper = colour(cell.fg, "#d0d0d0"), colour(cell.bg, "#000000")
            ink, paper = (paper, ink) if cell.reverse else (ink, paper)
            left, top = x * CELL_WIDTH, y * CELL_HEIGHT
            for number, filled in enumerate(QUARTERS.get(cell.data, "0000")):
                corner = left + number % 2 * CELL_WIDTH // 2, top + number // 2 * CELL_HEIGHT // 2
                far = corner[0] + CELL_WIDTH // 2 - 1, corner[1] + CELL_HEIGHT // 2 - 1
                pen.rectangle((corner, far), ink if filled == "1" else paper)
            if cell.data.strip() and cell.data not in QUARTERS:
                letters.append(((left, top), cell.data, ink, font(cell.data, cell.bold)))
    for letter in letters:  # last, since a wide one reaches into the next cell
        pen.text(*letter)
    return picture


def graphics_picture(desk, size: tuple[int, int], touch: bool) -> Image.Image:
    density = 2 if touch else 1
    pixels = size[0] * density, size[1] * density
    canvas = Canvas(pygame.Surface(pixels))
    canvas.draw(Painter(raster.measure, *pixels, density, touch).paint(desk.app.scene(), 0).stamps)
    picture = Image.frombytes("RGB", pixels, pygame.image.tobytes(canvas.surface, "RGB"))
    return picture.resize(size, Image.Resampling.LANCZOS)


def picture_of(name: str, display, language: str) -> Image.Image:
    with tempfile.TemporaryDirectory() as home:
        desk = visit(name, Path(home), display, language)
        if display.graphics:
            picture = graphics_picture(desk, display.size, display.touch)
        else:
            picture = terminal_picture(desk, display.size)
        desk.app.quit()
        desk.settle()
    picture.thumbnail((SHEET_WIDTH // 2 - 8, SHEET_HEIGHT), Image.Resampling.LANCZOS)
    return picture


def sheets(pictures: dict[str, Image.Image]) -> list[Image.Image]:
    width, height = next(iter(pictures.values())).size
    width, height = width + 8, height + CAPTION
    across, down = SHEET_WIDTH // width, max(2, SHEET_HEIGHT // height)
    made = []
    for number, (name, picture) in enumerate(pictures.items()):
        row, column = divmod(number % (across * down), across)
        if not (row or column):
            rows_left = -((number - len(pictures)) // across)
            made.append(Image.new("RGB", (across * width, min(down, rows_left) * height), "#555"))
        made[-1].paste(picture, (column * width + 4, row * height + CAPTION))
        ImageDraw.Draw(made[-1]).text(
            (column * width + 4, row * height + 4), name, font=font("a", True)
        )
    return made


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("folder", type=Path)
    parser.add_argument(
        "--only", nargs="+", default=[""], help="screens whose names have these words"
    )
    parser.add_argument("--display", nargs="+", default=list(DISPLAYS), choices=DISPLAYS)
    parser.add_argument("--language", nargs="+", default=LANGUAGES, choices=LANGUAGES)
    options = parser.parse_args()
    options.folder.mkdir(parents=True, exist_ok=True)
    names = [name for name in SCREENS if any(word in name for word in options.only)]
    if not names:
        parser.error(f"--only: no such screen; there are {', '.join(SCREENS)}")
    for display, language in itertools.product(options.display, options.language):
        pictures = {name: picture_of(name, DISPLAYS[display], language) for name in names}
        for number, sheet in enumerate(sheets(pictures), 1):
            sheet.save(path := options.folder / f"{display}-{language}-{number}.png")
            print(path, flush=True)


if __name__ == "__main__":
    main()
