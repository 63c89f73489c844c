"""A game as a picture: its effects, what may cover what, and what fingers do to it."""

import pytest

from chagok.core.position import Position
from chagok.gfx.blobs import spot
from chagok.gfx.fingers import Fingers
from chagok.gfx.images import Drawing, Fade, Group, Panel, Words
from chagok.gfx.mouse import Mouse
from chagok.gfx.painter import Painter
from chagok.gfx.style import GOLD, WHITE
from chagok.hosts.window.raster import measure
from chagok.replay.format import read_replay
from chagok.replay.timeline import Timeline
from chagok.ui import routes
from chagok.ui.input.touch import TOUCH

from helpers import SAMPLES
from helpers.desk import Desk, duel, puzzle, solo
from helpers.games import rows

WIDE, UPRIGHT, SIDEWAYS = (1280, 720), (390, 664), (844, 320)
QUAD = Position(rows("X......... " + "XXXXXXXXX. " * 4), "IT")


class Display:
    def __init__(self, home, size=WIDE):
        self.desk, self.size, touch = Desk(home, graphics=True), size, size != WIDE
        self.desk.app.pad = TOUCH if touch else ""
        self.painter = Painter(measure, *size, touch=touch)
        self.pointer = (Fingers if touch else Mouse)(self.desk.app)

    def look(self, after=0.0):
        app = self.desk.app
        app.advance(app.now + after)
        scene = app.scene()
        self.pointer.look_at(scene, picture := self.painter.paint(scene, app.now, app.take_cues()))
        return picture

    def stamps(self, kind, after=0.0):
        return [stamp for stamp in self.look(after).stamps if isinstance(stamp.image, kind)]

    def words(self, text, after=0.0):
        return next((each for each in self.stamps(Words, after) if each.image.text == text), None)

    def middle_of(self, wanted):
        """Of the target for an action or a cell."""
        x, y, wide, tall = next(t.box for t in self.look().targets if wanted in (t.action, t.cell))
        return x + wide / 2, y + tall / 2

    def tap(self, wanted):
        place = self.middle_of(wanted)
        self.pointer.down(0, *place)
        self.pointer.up(0, *place)

    def well(self, number=0):
        self.look()
        return self.painter._layout.players[number].well

    @property
    def rows(self):
        return self.desk.app.scene().still.players[0].well.rows


def test_a_greater_feat_is_written_larger_inside_the_well(home):
    sizes = []
    for count, title in (1, "SINGLE"), (3, "TRIPLE"), (5, "QUAD"), (4, "CLEAR"):
        display = Display(home)
        display.desk.play(start=Position(rows("XXXXXXXXX. " * count), "IT")).press("up f space")
        words = display.words(title)
        assert display.well().holds(words.x, words.y)
        sizes.append(words.image.size)
    assert sizes == sorted(set(sizes))


@pytest.mark.parametrize("reduced_motion", [False, True])
def test_a_hard_drop_has_a_trail_a_flash_and_a_nudge_unless_motion_is_reduced(home, reduced_motion):
    display = Display(home)
    display.painter.reduced_motion = reduced_motion
    display.desk.play(solo("practice", start=QUAD))

    def signs(after):
        stamps = display.look(after).stamps
        trails = [s for s in stamps if isinstance(s.image, Fade) and s.image.alphas[0] == 0]
        flashes = [s for s in stamps if isinstance(s.image, Panel) and s.image.colour == WHITE]
        lowest_row = max(s.y for s in stamps if isinstance(s.image, Group))
        return bool(trails), bool(flashes), lowest_row

    _, _, at_rest = before = signs(0)
    display.desk.press("+space -space")
    trail, flash, lowest_row = signs(0)
    assert [trail, flash, lowest_row > at_rest] == [not reduced_motion] * 3
    assert signs(0.5) == before == (False, False, at_rest)


def test_an_attack_flies_from_one_well_past_the_scoreboard_to_the_others_meter(home):
    display = Display(home)
    display.desk.play(duel("modern", "modern", starts=[QUAD], first_to=2).with_bots([0, 1]))
    display.desk.wait(3.1)
    own, rival, score = display.well(0), display.well(1), display.words("0 : 0")
    assert own.x + own.width < score.x < rival.x and score.image.colour == GOLD
    display.desk.press("up f space")
    path = [label.x for _ in range(30) if (label := display.words("4", 1 / 60))]
    assert path == sorted(path) and own.x < path[0] < own.x + own.width
    assert abs(path[-1] - rival.x) < rival.width / 5 and not display.words("4")


def test_a_resize_does_not_show_an_attack_or_a_feat_arriving_again(home):
    display = Display(home)
    display.desk.play(duel("modern", "modern", starts=[QUAD]).with_bots([0, 1])).wait(3.1)
    display.look()
    display.desk.press("up f space")
    feat = display.words("QUAD")
    assert display.words("4")
    display.painter = Painter(measure, *WIDE)
    assert display.words("QUAD").y < feat.y and not display.words("4")


def test_hints_fade_slowly_and_the_well_stays_where_it_is(home):
    display = Display(home)
    display.desk.play()
    well = display.well()
    for _ in range(6):
        display.desk.wait(0.3).press("left up space")
    display.desk.wait(0.2)
    alphas = [display.words("soft drop", 0.2).alpha for _ in range(3)]
    assert alphas == sorted(set(alphas), reverse=True)
    assert not display.words("soft drop", 0.5) and display.words("pause")
    assert display.well() == well


@pytest.mark.parametrize("size", [WIDE, UPRIGHT, SIDEWAYS])
def test_advice_and_notices_lie_below_the_well(home, size):
    display = Display(home, size)
    app = display.desk.play(puzzle(3)).app
    app.notify("Something has happened. " * 3)
    well = display.well()
    said = [
        s for s in display.stamps(Words) if "happened" in s.image.text or "four" in s.image.text
    ]
    assert len(said) >= 2 and min(stamp.y for stamp in said) >= well.y + well.height


@pytest.mark.parametrize("size, share", [(UPRIGHT, 0.63), (SIDEWAYS, 0.85)])
@pytest.mark.parametrize("setup", [solo(), solo("endless", "tsu")], ids=["blocks", "chains"])
def test_a_well_takes_most_of_a_phone_and_a_pause_shows_all_its_rows(home, size, share, setup):
    display = Display(home, size)
    display.desk.play(setup)
    assert display.well().height >= share * size[1]
    display.desk.press("p")
    assert display.words("Resume") and display.words("Settings")
    assert len({target.row for target in display.look().targets} - {None}) == 6


@pytest.mark.parametrize("size", [UPRIGHT, SIDEWAYS])
def test_one_finger_paints_with_a_colour_from_the_palette_and_undo_takes_the_stroke(home, size):
    display = Display(home, size)
    display.desk.play(solo("practice")).app.screens[-1].command("edit")
    fingers = display.pointer
    display.tap("brush:T")
    fingers.down(0, *display.middle_of((0, 0)))
    fingers.down(1, *display.middle_of((9, 5)))
    fingers.move(1, *display.middle_of((8, 5)))
    fingers.move(0, *display.middle_of((3, 0)))
    fingers.cancel(0)
    fingers.cancel(1)
    display.tap((5, 0))
    assert display.rows == ("TTTT.T....",)
    display.tap("undo")
    assert display.rows == ("TTTT......",)
    display.tap("brush:.")
    display.tap((1, 0))
    assert display.rows == ("T.TT......",)
    display.tap("undo")
    display.tap("undo")
    assert display.rows == ()


def test_each_brush_has_its_own_colour(home):
    display = Display(home)
    display.desk.play(solo("practice")).press("e")
    brushes = [t.box for t in display.look().targets if t.action.startswith("brush:")]
    cells = [s.image for s in display.stamps(Drawing) if any(b.holds(s.x, s.y) for b in brushes)]
    assert len({cell.shapes[0].colour for cell in cells}) == len(brushes) == 9


@pytest.mark.parametrize("size", [WIDE, UPRIGHT, SIDEWAYS])
def test_a_replays_bar_follows_a_drag_even_off_the_bar(home, size):
    display = Display(home, size)
    timeline = Timeline(read_replay((SAMPLES / "replays" / "v1-modern.chagok").read_bytes()))
    display.desk.open(routes.Watch(timeline))
    x, y, wide, _ = next(target.box for target in display.look().targets if target.steps)
    pointer, shares = display.pointer, []
    pointer.click(x, y, "left") if size == WIDE else pointer.down(0, x, y)
    for share in 0.75, 0.25, 1.2:
        place = x + share * wide, y - 60
        pointer.move(*place, "left") if size == WIDE else pointer.move(0, *place)
        display.look()
        shares.append(timeline.match.tick / timeline.length)
    assert shares == pytest.approx([0.75, 0.25, 1], abs=0.01)


def test_no_face_shows_round_the_number_of_a_cell_that_is_popping(home):
    display = Display(home)
    display.desk.play(solo("practice", "tsu", start=Position(rows("RRRR..")))).press("e s").wait(1)
    display.look()
    before = display.stamps(Drawing, after=1)
    display.desk.press("right")
    changed = [stamp.image for stamp in display.stamps(Drawing) if stamp not in before]
    assert changed == [spot(WHITE, changed[0].width, 0.62, 255)] * 4
