"""Two people at one keyboard."""

import pytest

from chagok import api
from chagok.core.inputs import Attack

from helpers.desk import Desk, duel


def columns(desk):
    return [game.falling.piece.x for game in desk.top.match.games]


def lose(desk, seat):
    game = desk.top.match.games[seat]
    while not game.end:
        desk.press(["space", "enter"][seat]).wait(0.15)
    return desk


def test_a_match_from_the_menu_to_a_rematch(desk, home):
    desk.open().pick("Versus").choose("Player 2").press("right right")
    assert "holding a key does not repeat" in " ".join(desk.text.split())
    assert "Enter drop" in desk.press("enter").text
    assert "Taps" in desk.wait(3.1).text
    assert "WIN!" in lose(desk, 1).text and " 1 : 0 " in desk.text
    assert "Player 1 wins!" in lose(desk.wait(6.1), 1).wait(1.1).text
    (file,) = home.glob("replays/*")
    result = api.check_replay(file.read_bytes())
    assert (result["end"], result["winners"]) == ("knock_out", [0])
    assert [(p["game"], p["wins"]) for p in result["players"]] == [("blocks", 2), ("chains", 0)]
    for _ in range(5):
        assert "wins!" in desk.press("enter").wait(0.3).text
    assert desk.wait(0.3).pick("Rematch").top.match.wins == [0, 0]


def test_a_draw(desk):
    desk.play(duel("modern", "modern"))
    while not desk.top.match.end:
        desk.press("space enter").wait(0.15)
    assert "on the same tick" in desk.wait(1.1).text


def test_with_releases_both_can_hold_a_key(desk):
    desk.app.releases = True
    assert columns(desk.play(duel("modern", "modern", seed=3)).press("+a +right").wait(0.5)) == [
        0,
        7,
    ]
    assert "Taps" not in desk.text


@pytest.mark.parametrize(("interval", "column"), [(0.03, 5), (0.085, 6)])
def test_without_them_nobody_gets_repeats_but_fast_taps_count(desk, interval, column):
    desk.play(duel("modern", "modern", seed=3)).press("right").wait(0.3)
    for _ in range(10):
        desk.press("right").wait(interval)
    for _ in range(3):
        desk.press("a").wait(0.08)
    assert columns(desk) == [0, column]
    assert columns(desk.press("c ,")) == [7, 0]


def test_a_stray_key_only_pauses_and_a_match_can_be_continued(desk, home):
    match = desk.play(duel("tsu", "league")).press("space enter").wait(1).top.match
    assert "Restart" not in desk.press("r r r").text
    assert "PAUSED" in desk.text and desk.top.match is match
    desk.press("q")
    assert Desk(home).open().pick("Continue").top.match.checksum() == match.checksum()


@pytest.mark.parametrize(
    "names", [("modern", "modern"), ("tsu", "modern"), ("tsu", "simple"), ("pocket", "stages")]
)
@pytest.mark.parametrize("language", ["en", "ko"])
def test_a_duel_fits_and_shows_what_is_coming(desk, names, language):
    desk.app.override("language", language)
    before = desk.play(duel(*names)).screen.looks()
    desk.game.apply(Attack(7, sender=1))
    assert desk.screen.looks() != before
    assert ("◍  ∘" in desk.text) == (names[0] == "tsu")
    assert ".." not in desk.text


def test_a_key_given_to_one_player_leaves_the_other(desk, home):
    desk.open().pick("Versus").pick("Player 2 keys").pick("Hold").press("f")
    kept = Desk(home).app.settings
    assert (kept.player1.layout()["hold"], kept.player2.layout()["hold"]) == ((), ("f", "m"))
