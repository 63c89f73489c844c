"""Bringing a TETR.IO file into the game, and watching, reviewing and taking over its rounds."""

import pygame
import pytest

from chagok.hosts.window.host import WindowHost
from chagok.ui import routes
from chagok.ui.files import show_file

from helpers.desk import Desk, thought
from helpers.server import eventually
from helpers.tetrio import player, small_match, ttr


def dropped(desk, data=None, name="match.ttrm"):
    show_file(desk.app, name, data or small_match())
    return thought(desk).settle()


def test_a_round_that_differs_is_marked_wherever_it_is_shown(desk):
    dropped(desk.open())
    assert "Kept among your replays." in desk.text and "Round 1 (differs)" not in desk.text
    assert "jo: pieces/lines/attack come to 2/0/0" in desk.choose("Round 2 (differs)").text
    assert "differs from its file's totals" in desk.press("enter").text
    desk.wait(10)
    assert "(differs) jo" in desk.text and "(differs) mina" not in desk.text
    assert "(differs) jo" in thought(desk.press("r")).text
    desk.press("escape escape escape").pick("Replays")
    assert "TETR.IO round 2 (differs)" in desk.text
    assert "TETR.IO round 1: mina, jo" in desk.text


def test_either_player_can_be_taken_over_and_restarting_gives_a_game_of_ours(desk):
    dropped(desk.open()).press("enter").wait(5).press("n t")
    assert (desk.game.held, [seat.bot > 0 for seat in desk.top.match.setup.seats]) == ("O", [0, 1])
    pieces = desk.game.pieces
    desk.pick("Resume").press("space").wait(3)
    assert desk.game.pieces == pieces + 1 and desk.top.match.games[1].pieces > 4
    desk.press("r").wait(3.5).press("space")
    assert (desk.top.match.setup.mode.name, desk.game.pieces) == ("versus", 1)


def test_a_path_can_be_typed_or_dragged_into_a_terminal(desk, tmp_path):
    (path := tmp_path / "my game.ttr").write_bytes(ttr(player("drop", (1, 0, 0))))
    desk.open().pick("Replays")
    for text, answer in [
        (str(tmp_path), "not a file"),
        (f"'{path}'", "Kept among"),
        (path.as_uri(), "Kept among"),
    ]:
        desk.press("o").top.type(text, composing=False)
        thought(desk.press("enter")).settle()
        assert answer in " ".join(desk.text.split())
        if answer == "Kept among":
            desk.press("escape")
    assert desk.store.replays(0, 9)[0] == 1


def test_a_bad_file_is_explained_and_a_game_waits_beneath(desk):
    desk.open().play().wait(1)
    assert 'kickset = "ARS"' in dropped(desk, ttr(player("", kickset="ARS"))).text
    assert "PAUSED" in desk.pick("Back").text


def test_rounds_that_could_not_be_kept_say_so_and_can_still_be_watched(desk, home):
    desk.open()
    home.mkdir(exist_ok=True)
    (home / "replays").write_text("in the way")
    assert "Kept" not in dropped(desk).text and "cannot be written" in " ".join(desk.text.split())
    assert "mina" in desk.press("enter").text and "seek" in desk.text


@pytest.mark.slow
def test_a_file_that_is_dropped_on_the_window_is_imported(home, tmp_path, monkeypatch):
    monkeypatch.setenv("SDL_VIDEODRIVER", "dummy")
    monkeypatch.setenv("SDL_AUDIODRIVER", "none")
    (path := tmp_path / "match.ttrm").write_bytes(small_match())
    desk = Desk(home, graphics=True)
    desk.app.open(routes.Home())
    host = WindowHost(desk.app, desk.store)

    def both_rounds_are_kept():
        host.step()
        return len(desk.store.replay_names()) == 2

    try:
        pygame.event.post(pygame.event.Event(pygame.DROPFILE, file=str(path)))
        eventually(both_rounds_are_kept)
    finally:
        host.close()


def test_a_game_alone_that_differs_is_marked_too(desk):
    sprint = player("drop", (9, 0, 0), objective_type="lines", objective_count=40)
    assert "(differs) Sprint" in dropped(desk.open(), ttr(sprint)).press("enter").wait(10).text
    assert "TETR.IO Sprint (differs)" in desk.press("escape escape").pick("Replays").text
