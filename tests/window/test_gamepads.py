"""SDL's own virtual gamepads, plugged into the real host."""

import ctypes
from pathlib import Path
from time import perf_counter

import pytest

from chagok.hosts.window import sdl
from chagok.hosts.window.host import WindowHost
from chagok.ui import routes

from helpers.desk import Desk, duel, solo

BUTTONS = {"a": 0, "b": 1, "x": 2, "start": 6, "lb": 9, "up": 11, "down": 12, "left": 13}


class Couch:
    def __init__(self, home):
        self.desk = Desk(home, graphics=True)
        self.host = WindowHost(self.desk.app, self.desk.store)
        self.sdl = sdl.load_library()
        self.sdl.SDL_JoystickOpen.restype = ctypes.c_void_p
        self.pads = []

    def open(self, route):
        app = self.desk.app
        app.advance(perf_counter())
        app.open(route)
        return self.step()

    def step(self):
        self.host.step()
        self.host.step()
        return self

    def plug_in(self):
        index = self.sdl.SDL_JoystickAttachVirtual(1, 6, 15, 0)
        self.pads.append(ctypes.c_void_p(self.sdl.SDL_JoystickOpen(index)))
        return self.step()

    def unplug(self):
        self.sdl.SDL_JoystickClose(self.pads.pop())
        self.sdl.SDL_JoystickDetachVirtual(len(self.pads))
        return self.step()

    def press(self, names, pad=0):
        for name in names.split():
            for down in 1, 0:
                self.sdl.SDL_JoystickSetVirtualButton(self.pads[pad], BUTTONS[name], down)
                self.step()
        return self

    def lean(self, axis, *values):
        for value in values:
            self.sdl.SDL_JoystickSetVirtualAxis(self.pads[0], axis, int(value * 32767))
            self.step()
        return self


@pytest.fixture
def couch(home, monkeypatch):
    if not Path("/proc/self/maps").exists():
        pytest.skip("finds SDL through /proc")
    monkeypatch.setenv("SDL_VIDEODRIVER", "dummy")
    monkeypatch.setenv("SDL_AUDIODRIVER", "none")
    couch = Couch(home)
    yield couch
    while couch.pads:
        couch.unplug()
    couch.host.close()


PRACTICE = routes.Play(solo("practice", seed=3))


def test_a_pad_plugged_in_later_works_the_menus_and_the_game(couch):
    assert "Gamepad 1 is ready" in couch.open(routes.Home()).plug_in().desk.text
    game = couch.press("a left a").desk.game
    assert couch.press("lb b up").desk.game.pieces == 1 and game.held
    assert "PAUSED" in couch.press("start").desk.text
    assert "PAUSED" not in couch.press("b").desk.text and "LB" in couch.desk.text


def test_a_stick_moves_once_for_each_lean(couch):
    game = couch.open(PRACTICE).plug_in().desk.game
    x = game.falling.piece.x
    couch.lean(0, -0.3, -0.6, -0.5, -0.6, 0)
    assert game.falling.piece.x == x - 1 and couch.lean(1, -0.7, 0).desk.game.pieces == 0


def test_unplugging_pauses_and_frees_its_place(couch):
    text = couch.open(PRACTICE).plug_in().unplug().desk.text
    assert "PAUSED" in text and "Gamepad 1 is unplugged" in text
    assert "Gamepad 1 is ready" in couch.plug_in().desk.text


def test_two_pads_play_a_match(couch):
    couch.open(routes.Play(duel("modern", "modern"))).plug_in().plug_in()
    couch.press("up", pad=0).press("up up", pad=1)
    assert [game.pieces for game in couch.desk.top.match.games] == [1, 2]
    for player in couch.desk.app.scene().still.players:
        assert ("B", "turn") in [(hint.keys, hint.label) for hint in player.keys]


def test_start_cancels_a_rebinding_and_always_pauses_and_resumes(couch):
    before = couch.open(routes.Keys("pad1")).plug_in().desk.app.settings
    assert "Start cancel" in couch.press("a").desk.text
    assert couch.press("start").desk.app.settings == before
    assert "PAUSED" not in couch.open(PRACTICE).press("start down start").desk.text


def test_a_button_is_rebound_with_the_pad_itself(couch):
    couch.open(routes.Keys("pad1")).plug_in().press("down down down a x")
    assert couch.desk.app.settings.pad1.layout()["hard_drop"] == ("x", "up")
    assert couch.open(PRACTICE).press("x").desk.game.pieces == 1
