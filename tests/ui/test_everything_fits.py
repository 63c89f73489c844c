"""On every screen, in both languages, no text is cut, overlaps other text or leaves the screen."""

import itertools
import re

import pytest

from chagok.gfx.images import LINE, Panel, Words
from chagok.gfx.painter import Painter
from chagok.hosts.window.raster import measure
from chagok.ui.input.touch import TOUCH
from chagok.ui.scene.page import Banner, Cards, Page, Text, Tone, each_part
from chagok.ui.stored.settings import LANGUAGES
from chagok.vt.pages import draw_page
from chagok.vt.surface import ROW

from helpers.every_screen import DISPLAYS, SCREENS, visit

SMALLEST_TYPE = 8  # points


def has_a_crowd_of_wells(scene):
    """The smallest wells have no room for a whole name."""
    return not isinstance(scene, Page) and len(scene.still.players) > 4


def terminal_faults(desk, size):
    desk.size = size
    scene, text = desk.app.scene(), desk.text
    yield from (f"cut: {found}" for found in re.findall(r"\S*[^.\s]\.\.(?!\.)", text))
    if not isinstance(scene, Page):
        return
    places = [place for sprite in draw_page(scene, desk.look, *size) for place in sprite]
    if len(places) != len(set(places)):
        yield "overlapping sprites"
    if any(place % ROW >= size[0] or not 0 <= place // ROW < size[1] for place in places):
        yield "off the screen"
    wanted = [scene.title, *(hint.label for hint in scene.hints)]
    for part in each_part(scene.parts):
        if isinstance(part, Text):
            wanted.append(part.text)
        elif isinstance(part, Cards):
            wanted += [f"{card.title} {card.about} {card.note}" for card in part.all]
    for word in " ".join(wanted).lower().split():
        if word not in text.lower():
            yield f"missing: {word}"


def graphics_faults(desk, display):
    density = 2 if display.touch else 1
    width, height = (density * points for points in display.size)
    desk.app.pad = TOUCH if display.touch else ""
    picture = Painter(measure, width, height, density, display.touch).paint(desk.app.scene(), 0)
    boxes = []
    for x, y, image, alpha, _ in picture.stamps:
        if isinstance(image, Panel) and image.width == width and image.height == height:
            boxes = []  # a dialog's shade hides all that is behind it
        elif isinstance(image, Words) and image.text.strip() and alpha:
            spare = 0.2 * image.size  # above and below the letters
            right, bottom = x + measure(image.text, image.size), y + LINE * image.size - spare
            boxes.append((x, y + spare, right, bottom, image))
    for left, top, right, bottom, words in boxes:
        if "…" in words.text:
            yield f"cut: {words.text}"
        if min(left, top) < 0 or right > width or bottom > height:
            yield f"off the screen: {words.text}"
        if words.size < SMALLEST_TYPE * density:
            yield f"too small: {words.text}"
    for one, other in itertools.combinations(boxes, 2):
        if one[0] < other[2] and other[0] < one[2] and one[1] < other[3] and other[1] < one[3]:
            yield f"overlap: {one[4].text} / {other[4].text}"
    for target in picture.targets:
        x, y, wide, tall = target.box
        if min(x, y) < -1 or x + wide > width + 1 or y + tall > height + 1:
            yield f"out of reach: {target.action}"


@pytest.mark.slow(keep_every=7)
@pytest.mark.parametrize("language", LANGUAGES)
@pytest.mark.parametrize("name", SCREENS)
def test_it_fits(tmp_path, name, language):
    faults, desks = [], {}
    for label, display in DISPLAYS.items():
        kind = display.graphics, display.touch
        if kind not in desks:
            desks[kind] = visit(name, tmp_path / label, display, language)
        desk = desks[kind]
        found = (
            graphics_faults(desk, display)
            if display.graphics
            else terminal_faults(desk, display.size)
        )
        if has_a_crowd_of_wells(desk.app.scene()):
            found = [fault for fault in found if not fault.startswith("cut")]
        faults += [f"{label}: {fault}" for fault in found]
    assert faults == []


def test_each_kind_of_fault_is_noticed(tmp_path):
    display = DISPLAYS["390x664"]
    desk = visit("home, new", tmp_path, display, "en")
    crowded = Page(
        "W" * 200,
        (Banner("B" * 200, Tone.GOOD), *(Text("line"),) * 80),
        (*desk.app.scene().hints, desk.top.hint("b", "back")),
    )
    desk.top.scene = lambda: crowded
    kinds = {fault.partition(":")[0] for fault in graphics_faults(desk, display)}
    assert kinds >= {"cut", "off the screen", "overlap"}
    assert {fault.partition(":")[0] for fault in terminal_faults(desk, (80, 24))} >= {
        "cut",
        "missing",
    }
