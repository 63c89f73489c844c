import random
from itertools import pairwise

import pygame
import pytest
from PIL import Image, ImageChops

from chagok.audio.chooser import SoundChooser
from chagok.audio.sounds import LONGEST_CHAIN, SOUNDS
from chagok.audio.synth import RATE
from chagok.core.position import Position
from chagok.gfx.images import Drawing, Panel, Words
from chagok.gfx.mouse import Mouse
from chagok.gfx.painter import Painter
from chagok.gfx.style import WHITE
from chagok.hosts.window import raster
from chagok.hosts.window.canvas import Canvas
from chagok.hosts.window.raster import measure
from chagok.ui import routes

from helpers import SAMPLES
from helpers.desk import Desk, duel, solo
from helpers.games import rows

STAIRS = Position(rows(".GBY.. .RGBY. .RGBY. .RGBY."), "RRPP")


@pytest.fixture
def desk(home):
    return Desk(home, graphics=True)


def next_scene(desk):
    desk.app.advance(desk.app.now + 1 / 60)
    return desk.app.scene()


def frames(desk, seconds, painter=None):
    painter = painter or Painter(measure, 1280, 720)
    for _ in range(round(seconds * 60)):
        yield painter.paint(next_scene(desk), desk.app.now, desk.app.take_cues())


def pixels(canvas):
    return pygame.image.tobytes(canvas.surface, "RGB")


@pytest.mark.slow
@pytest.mark.parametrize("seed, size, language", [(1, (640, 360), "en"), (2, (480, 640), "ko")])
def test_a_wanderer_always_sees_what_a_fresh_canvas_would_show(desk, seed, size, language):
    luck, painter, canvas = (
        random.Random(seed),
        Painter(measure, *size),
        Canvas(pygame.Surface(size)),
    )
    keys = "enter enter enter space space down down up left right escape tab e h r pad1:a pad2:up"
    mouse = Mouse(desk.app)
    desk.app.override("language", language)
    for step in range(400):
        if not desk.app.screens:
            desk.open()
        scene = desk.wait(luck.choice([0.02, 0.02, 0.4])).app.scene()
        picture = painter.paint(scene, desk.app.now, desk.app.take_cues())
        canvas.draw(picture.stamps)
        mouse.look_at(scene, picture)
        if step % 10 == 0:
            (fresh := Canvas(pygame.Surface(size))).draw(picture.stamps)
            assert pixels(canvas) == pixels(fresh)
        if step % 4:
            desk.press(luck.choice(keys.split()))
        else:
            mouse.scroll(luck.randint(-3, 3))
            mouse.click(size[0] * luck.uniform(0.3, 0.7), luck.randrange(size[1]), "left")


def test_the_font_has_every_character_that_the_screens_use():
    catalogue = (SAMPLES.parents[1] / "src/chagok/locale/ko/LC_MESSAGES/chagok.po").read_text(
        "utf-8"
    )
    pygame.font.init()
    font = pygame.font.Font(raster.FONT, 20)
    text = "".join({*catalogue, *"←→↑↓◀▶…똠쀍"} - {"\n"})
    assert [c for c, metrics in zip(text, font.metrics(text), strict=True) if not metrics] == []


def piece_height(picture):
    cells = [stamp for stamp in picture.stamps if isinstance(stamp.image, Drawing)]
    return min(stamp.y for stamp in cells if 500 < stamp.x < 750)


@pytest.mark.parametrize("rules, mode", [("modern", "marathon"), ("tsu", "endless")])
@pytest.mark.parametrize("reduced_motion", [False, True])
def test_a_piece_falls_smoothly_unless_motion_is_reduced(desk, rules, mode, reduced_motion):
    painter = Painter(measure, 1280, 720)
    painter.reduced_motion = reduced_motion
    heights = [
        piece_height(picture) for picture in frames(desk.play(rules=rules, mode=mode), 2.2, painter)
    ]
    steps = [after - before for before, after in pairwise(heights)]
    assert heights[-1] - heights[0] > 40 and min(steps) >= 0
    assert (max(steps) > 20, painter.moving) == (reduced_motion, not reduced_motion)


def test_clears_flash_at_most_three_times_a_second(desk):
    start = Position(rows("XXX....XXX " * 12), "I" * 12)
    desk.play(solo("practice", start=start)).app.scene()
    painter, lit = Painter(measure, 1280, 720), []
    for _ in range(12):
        for picture in frames(desk.press("+space -space"), 1 / 12, painter):
            bars = [
                s for s in picture.stamps if isinstance(s.image, Panel) and s.image.colour == WHITE
            ]
            lit.append(max((stamp.alpha for stamp in bars), default=0))
    assert desk.game.tally.lines == 12
    assert sum(after > before for before, after in pairwise([0, *lit])) == 3


def test_a_chain_is_counted_on_screen_and_rises_in_pitch(desk):
    desk.play(solo("practice", "tsu", start=STAIRS)).app.scene()
    chooser, painter, heard, counted = SoundChooser(), Painter(measure, 1280, 720), [], set()
    desk.press("d space")
    for _ in range(400):
        scene, cues = next_scene(desk), desk.app.take_cues()
        heard += chooser.sounds(scene, cues)
        images = [stamp.image for stamp in painter.paint(scene, desk.app.now, cues).stamps]
        counted |= {image.text for image in images if isinstance(image, Words) and image.outlined}
    assert counted == {f"{n}-CHAIN" for n in (1, 2, 3, 4)}
    assert [name for name in heard if name != "burst"][:6] == [
        "move",
        "lock",
        *(f"chain{n}" for n in (1, 2, 3, 4)),
    ]
    sounds = [SOUNDS[f"chain{n}"]()[: RATE // 20] for n in range(1, LONGEST_CHAIN + 1)]
    crossings = [sum(a < 0 <= b for a, b in pairwise(sound)) for sound in sounds]
    assert crossings == sorted(set(crossings))


def test_each_key_of_blocks_has_its_sound(desk):
    chooser = SoundChooser()
    desk.play(solo("practice", start=Position(rows("XXX....XXX " + ".X........ " * 17), "TIS")))

    def heard(keys):
        return set(chooser.sounds(desk.press(keys).app.scene(), desk.app.take_cues()))

    assert [heard(""), heard("left"), heard("x"), heard("c")] == [
        {"danger"},
        {"move"},
        {"turn"},
        {"hold"},
    ]
    assert heard("") == set() and chooser.music
    assert heard("p") == set() and not chooser.music


def test_garbage_is_heard_and_slides_in(desk):
    quads = Position(rows("XXXXXXXXX. " * 4 + "X.XXXXXXXX"), "I")
    desk.play(duel("modern", "modern", starts=[Position(), quads])).press("up . enter").wait(0.5)
    painter, chooser = Painter(measure, 1280, 720), SoundChooser()
    painter.paint(desk.app.scene(), desk.app.now)
    scene, cues = desk.press("space").app.scene(), desk.app.take_cues()
    assert "garbage" in chooser.sounds(scene, cues)
    painter.paint(scene, desk.app.now, cues)
    cropped = [
        any(stamp.crop for stamp in picture.stamps) for picture in frames(desk, 0.3, painter)
    ]
    assert any(cropped) and not cropped[-1]


def looking(desk):
    mouse, scene = Mouse(desk.app), desk.app.scene()
    mouse.look_at(scene, picture := Painter(measure, 1280, 720).paint(scene, 0))
    return mouse, picture


def click(desk, wanted):
    mouse, picture = looking(desk)
    box = next(target.box for target in picture.targets if wanted(target))
    mouse.click(box.x + 2, box.y + 2, "left")
    return desk.settle()


def test_a_drag_paints_every_cell_and_a_stray_right_click_loses_nothing(desk, home):
    mouse, picture = looking(desk.play(solo("practice")).press("e ]"))
    first, last = (t.box for t in picture.targets if t.cell in ((0, 0), (5, 0)))
    mouse.click(first.x, first.y, "left")
    mouse.move(last.x, last.y, "left")
    mouse.click(first.x - 20, first.y, "right")
    desk.app.quit()
    desk.settle()
    assert Desk(home).open().pick("Continue").game.position().rows == ("IIIIII....",)


def test_a_right_click_never_closes_the_program(desk):
    looking(desk.open())[0].click(1, 1, "right")
    assert desk.app.screens


def test_the_wheel_scrolls_past_a_page_of_replays(desk, home):
    (home / "replays").mkdir(parents=True)
    for number in range(20):
        (home / "replays" / f"{number}.chagok").write_bytes(b"")
    desk.open().pick("Replays")
    for _ in range(9):
        looking(desk)[0].scroll(3)
        desk.settle()
    assert "(20/20)" in desk.text


def test_muting_says_so(desk):
    assert "Sound is off" in desk.open().press("f10").text and desk.app.settings.window.mute


def test_the_mouse_paints_in_the_editor_and_presses_the_keys_shown(desk):
    click(desk.play(solo("practice")).press("e"), lambda target: target.cell == (4, 2))
    assert (
        click(desk, lambda target: target.action == "select").game.position().rows[2]
        == "....X....."
    )


def test_a_click_is_never_bound_as_a_key(desk):
    before = desk.open(routes.Keys()).press("enter").app.settings
    assert click(desk, lambda target: target.row == 3).app.settings == before


def test_a_gif_shows_the_range_that_was_asked_for(cli, home, tmp_path):
    # A still has no trails or sparks, so the frame that it is compared with must have none.
    home.mkdir()
    (home / "config.toml").write_text("[window]\nreduced_motion = true\n")
    replay, out = SAMPLES / "replays" / "v1-versus-modern-tsu.chagok", tmp_path / "game.gif"
    assert cli("replay", replay, "--gif", out, "--from", "4", "--to", "0:06", "--height", 180) == (
        0,
        "",
        "",
    )
    with Image.open(out) as gif:
        first = gif.convert("RGB")
        assert (gif.size, gif.n_frames, gif.info["duration"]) == ((320, 180), 41, 50)
        gif.seek(40)
        last = gif.convert("RGB")
    assert cli("replay", replay, "--gif", out, "--from", "6", "--to", "6", "--height", 180)[0] == 0
    with Image.open(out) as still:

        def unlike(other):
            return sum(
                ImageChops.difference(still.convert("RGB"), other).convert("L").histogram()[40:]
            )

        assert unlike(last) * 4 < unlike(first)


@pytest.mark.parametrize(
    "options, message",
    [
        ("--gif OUT --from 9:99:99:1", "--from: "),
        ("--gif OUT --from 1:00:00", "the replay ends at"),
        ("--gif OUT --from 3 --to 2", "--to: "),
        ("--gif OUT --height 5", "--height: "),
        ("--gif OUT --check", "--check: "),
        ("--gif REPLAY", "is no GIF"),
        ("--to 3", "add --gif"),
    ],
)
def test_a_gif_that_cannot_be_made_loses_nothing(cli, tmp_path, options, message):
    data = (SAMPLES / "replays" / "v1-tsu.chagok").read_bytes()
    (replay := tmp_path / "game").write_bytes(data)
    words = options.replace("OUT", str(tmp_path / "out")).replace("REPLAY", str(replay)).split()
    status, _, err = cli("replay", replay, *words)
    assert status == 2 and message in err
    assert [path.read_bytes() for path in tmp_path.iterdir()] == [data]
