"""Chains, matches and replays, through a real pty."""

import json

from helpers import SAMPLES
from helpers.terminal import KITTY_ANSWERS


def test_a_puzzle_is_solved(terminal):
    term = terminal("play", "chains", "--mode", "puzzle", "--level", 1).until("Pairs left")
    term.send("z ").until("1-CHAIN").until("Next puzzle")
    assert (term.send("q").exit_status(), term.left_behind()) == (0, [])


def test_blocks_against_chains_is_played_checked_and_watched(terminal, home, cli):
    term = terminal(
        "play", "blocks", "--vs", "local", "--vs-game", "chains", "--no-countdown"
    ).until("Taps")
    term.drop_until("wins!").until("Player 2 wins!")
    assert term.send("q").exit_status() == 0
    (file,) = home.glob("replays/*")
    assert json.loads(cli("replay", file, "--check", "--json")[1])["winners"] == [1]
    watching = terminal("replay", file).until("take over").send("\x1b[F").until("WIN!")
    assert (watching.send("q").exit_status(), watching.left_behind()) == (0, [])


def test_with_releases_both_players_hold_keys_at_once(terminal):
    term = terminal(
        "play", "blocks", "--vs", "local", "--no-countdown", "--seed", 3, answers=KITTY_ANSWERS
    )
    before = term.playing().until(lambda: "Taps" not in term.screen.text).screen.ghost()
    term.send(b"\x1b[97u\x1b[C")
    term.until(lambda: term.screen.ghost()[::11] == [before[0] - 6, before[-1] + 8])


def test_a_cut_replay_offers_what_there_is(terminal, tmp_path):
    (cut := tmp_path / "cut").write_bytes((SAMPLES / "replays/v1-tsu.chagok").read_bytes()[:-7])
    terminal("replay", cut).until("Watch the first").send("\r").until("take over")
