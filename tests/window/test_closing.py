"""A program may open the window more than once."""

import gc

import pytest

from chagok.hosts.window.host import WindowHost
from chagok.ui import routes

from helpers.desk import Desk


@pytest.mark.slow
def test_collecting_closed_windows_leaves_the_open_one_alone(home, monkeypatch):
    monkeypatch.setenv("SDL_VIDEODRIVER", "dummy")
    monkeypatch.setenv("SDL_AUDIODRIVER", "none")

    def opened():
        desk = Desk(home, graphics=True)
        desk.app.open(routes.Home())
        return WindowHost(desk.app, desk.store)

    for _ in range(10):  # the harm needs SDL to use an address again
        closed = []
        for _ in range(5):
            closed.append(opened())
            closed[-1].close()
        host = opened()
        closed.clear()
        gc.collect()
        host.step()
        assert host.display.window.title == "Chagok"
        host.close()
