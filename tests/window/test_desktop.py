import json
import signal
import subprocess
import sys
from array import array

import pytest

from chagok.core.inputs import Button, ButtonInput, Stroke
from chagok.gfx.painter import Painter
from chagok.gfx.style import CHOSEN
from chagok.hosts.window.raster import measure
from chagok.replay.playback import rerun
from chagok.replay.timeline import Timeline
from chagok.storage.replays import load_replay
from chagok.storage.settings_file import load_settings

from helpers.desk import Desk
from helpers.terminal import BLOCKS, CHAGOK
from helpers.window import Desktop

TO_THE_NAME = "End Left Left Return Up Return"  # in Settings


@pytest.fixture
def desktop(home):
    desktop = Desktop(home)
    yield desktop
    desktop.close()


def inputs(home):
    (file,) = (home / "replays").iterdir()
    timed_inputs = Timeline(load_replay(str(file))).inputs()
    buttons = [event for _, _, event in timed_inputs if isinstance(event, ButtonInput)]
    return [event._replace(tenth=0) for event in buttons]  # which is a matter of chance


def settings(home):
    return load_settings(str(home / "config.toml"))


def test_a_game_played_in_the_window_checks_and_continues_in_a_terminal(
    desktop, home, cli, terminal
):
    desktop.open(*BLOCKS).do("keydown Left sleep 0.7 keyup Left").keys("space x space q")
    assert desktop.exit() == (0, "")
    assert inputs(home) == [
        ButtonInput(Button.LEFT, Stroke.PRESS),
        ButtonInput(Button.LEFT, Stroke.RELEASE),
        *map(ButtonInput, (Button.HARD_DROP, Button.CLOCKWISE, Button.HARD_DROP)),
    ]
    status, out, _ = cli("replay", *(home / "replays").iterdir(), "--check", "--json")
    player = json.loads(out)["players"][0]
    assert (status, player["pieces"]) == (0, 2)
    game = terminal().until("Continue").send("\r").until("PAUSED")
    assert game.screen.fact("Score") == str(player["score"])


@pytest.mark.parametrize("layout", ["fr", "ru"])
def test_keys_go_by_their_place_whatever_the_layout(desktop, home, layout):
    desktop.run("setxkbmap", layout)
    desktop.open(*BLOCKS).keys("52 38 24")  # X's numbers for where a US keyboard has Z, A and Q
    assert desktop.exit() == (0, "")
    assert inputs(home) == [ButtonInput(Button.ANTICLOCKWISE), ButtonInput(Button.HALF_TURN)]


@pytest.mark.parametrize("changed_later", [False, True])
def test_the_window_knows_what_is_printed_on_a_key(desktop, home, changed_later):
    desktop.run("setxkbmap", "us" if changed_later else "de")
    desktop.open(*BLOCKS, "--mode", "practice").run("setxkbmap", "de")
    desktop.keys("e 29 Return q")  # X's number for where a German keyboard has Z, and a US one Y
    assert desktop.exit() == (0, "")
    (file,) = (home / "replays").iterdir()
    assert rerun(load_replay(str(file))).games[0].position().rows == ("Z.........",)


def test_the_desktops_shortcuts_do_not_play_but_a_bound_modifier_does(desktop, home):
    home.mkdir()
    (home / "config.toml").write_text('[keys]\nsoft_drop = ["ctrl"]')
    desktop.run("setxkbmap", "de")  # where AltGr-Q is @
    desktop.open(*BLOCKS).keys("alt+Tab super+Tab alt+space ISO_Level3_Shift+q ctrl+x q")
    assert desktop.exit() == (0, "")
    assert inputs(home) == [
        ButtonInput(Button.SOFT_DROP, Stroke.PRESS),
        ButtonInput(Button.CLOCKWISE),
        ButtonInput(Button.SOFT_DROP, Stroke.RELEASE),
    ]


def test_a_held_key_drops_one_piece(desktop, home):
    desktop.open(*BLOCKS).do("keydown space sleep 1 keyup space").keys("q").exit()
    assert inputs(home) == [ButtonInput(Button.HARD_DROP)]


def test_losing_focus_pauses_and_lets_go(desktop, home):
    desktop.open(*BLOCKS).do("keydown Right sleep 0.2")
    assert not desktop.find(CHOSEN)
    root = desktop.run("xdotool", "search", "--maxdepth", 0, "").split()[0]
    desktop.do(f"mousemove 1390 890 windowfocus {root}").until(lambda: desktop.find(CHOSEN))
    desktop.process.send_signal(signal.SIGINT)
    assert desktop.exit() == (130, "")
    assert inputs(home)[-1] == ButtonInput(Button.RIGHT, Stroke.RELEASE)


def test_the_mouse_works_the_menus(desktop, home, tmp_path):
    size = desktop.open().run("xdotool", "getwindowgeometry", desktop.window).split()[-1]
    twin = Desk(tmp_path / "twin", graphics=True).open()  # which tells us where things are

    def click(words):
        picture = Painter(measure, *map(int, size.split("x"))).paint(twin.app.scene(), 0)
        x, y = next(s[:2] for s in picture.stamps if getattr(s.image, "text", "") == words)
        desktop.do(f"mousemove {x + 5} {y + 5} sleep 0.1 click 1 sleep 0.6")

    click("Chains")
    twin.pick("Chains")
    click("Score attack")
    click("Start")
    desktop.until(lambda: settings(home).chains.mode == "attack")


def test_a_name_is_typed_as_text(desktop, home):
    desktop.open("--lang", "ko", LANG="C").keys(TO_THE_NAME).do("sleep 0.2")
    desktop.do("type --delay 150 Qa차곡x").keys("BackSpace Return")
    desktop.until(lambda: settings(home).name == "Qa차곡")


def test_under_ibus_the_window_composes_hangul_itself(desktop, home):
    desktop.open(XMODIFIERS="@im=ibus").keys(TO_THE_NAME).do("sleep 0.2")
    desktop.keys("a shift+space c k r h r f BackSpace shift+space b Return")
    desktop.until(lambda: settings(home).name == "a차곡b")


def test_desktop_cells_are_15_pixels_on_silver_in_a_window_of_about_that_size(desktop):
    desktop.open(
        "play", "blocks", "--rules", "desktop", "--mode", "practice", "--from", "L........./" * 2
    )

    def orange():
        left, top, right, foot = desktop.find(0xFFA500)
        return right - left, foot - top

    assert desktop.find(0xC0C0C0)
    desktop.keys("e Tab t t Return").until(lambda: orange() == (15, 30))
    before = desktop.find(0xFFA500)
    desktop.do(f"windowsize {desktop.window} 1000 800").until(
        lambda: desktop.find(0xFFA500) not in (before, None)
    )
    assert orange() == (15, 30)


def test_full_screen_is_kept(desktop, home):
    desktop.open().keys("F11").until(lambda: settings(home).window.full_screen)
    assert desktop.keys("q").exit() == (0, "")


@pytest.mark.parametrize("config, loud", [("", True), ("[window]\nmute = true", False)])
def test_sound_reaches_the_audio_device_unless_muted(desktop, home, tmp_path, config, loud):
    home.mkdir()
    (home / "config.toml").write_text(config)
    output = tmp_path / "sound.raw"
    desktop.open(*BLOCKS, SDL_AUDIODRIVER="disk", SDL_DISKAUDIOFILE=str(output))
    assert desktop.do("sleep 1").keys("Left x space").do("sleep 0.5").keys("q").exit()[0] == 0
    assert (max(array("h", output.read_bytes())) > 1000) == loud


def test_without_a_display_one_line_says_what_to_do(home):
    done = subprocess.run(
        [*CHAGOK, "--window"], env={"CHAGOK_HOME": home}, capture_output=True, text=True
    )
    assert (done.returncode, done.stdout, done.stderr.count("\n")) == (1, "", 1)
    assert "no display" in done.stderr and "leave out --window" in done.stderr


def test_without_the_extra_one_line_says_what_to_do(cli, monkeypatch):
    monkeypatch.setitem(sys.modules, "pygame", None)
    status, _, err = cli("--window", "play", "chains")
    assert (status, err.count("\n")) == (1, 1) and "chagok[window]" in err
