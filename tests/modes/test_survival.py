import json
from itertools import pairwise

import pytest

from chagok.core.game import End
from chagok.core.ticks import MINUTE, SECOND
from chagok.match.games import RULE_SETS
from chagok.match.match import Match
from chagok.match.ranking import score_of
from chagok.modes.survival import next_wave

from helpers.desk import Desk, solo
from helpers.games import blocks, chains, play, play_seat


def test_the_gaps_between_waves_only_shorten_and_never_stop():
    times = [0]
    while times[-1] < 20 * MINUTE:
        times.append(next_wave(times[-1]))
    gaps = [later - earlier for earlier, later in pairwise(times)]
    assert gaps == sorted(gaps, reverse=True)
    assert (gaps[0], gaps[24], gaps[-1]) == (6 * SECOND, 3 * SECOND, 1)


def test_in_blocks_a_wave_is_a_row_and_the_countdown_does_not_count():
    game = play(blocks(mode="survival", countdown=120), "479")
    assert (game.incoming, play(game, "1").incoming) == (0, 1)
    assert play(game, "20 drop").board.rows[0].count("X") == 9


def test_in_chains_a_wave_is_a_third_of_a_row():
    game = play(chains(mode="survival"), "360")
    assert game.incoming == 2
    assert "".join(play(game, "drop 100").position().rows).count("O") == 2


def test_an_attack_cancels_a_wave():
    game = play(blocks("O", "XXXX..XXXX XXXX..XXXX X.XXXXXXXX", mode="survival"), "360")
    assert (game.incoming, play(game, "drop").incoming) == (1, 0)


@pytest.mark.parametrize("name", ["modern", "tsu"])
def test_never_locking_a_piece_does_not_last(name):
    rules = RULE_SETS[name]
    slow = rules._replace(pace=rules.pace._replace(gravity=(600_000 if name == "modern" else 600,)))
    match = play_seat(Match(solo("survival", slow.resized(6, 30))), "99999")
    assert (match.end, match.games[0].pieces) == (End.GARBAGE_OUT, 0)


def test_the_longer_game_is_better_whatever_it_scored():
    long = score_of(play_seat(Match(solo("survival")), "600 retire"))
    short = score_of(play_seat(Match(solo("survival")), "drop drop 300 retire"))
    assert short.score > long.score and long.merit > short.merit


@pytest.mark.parametrize("game", ["Blocks", "Chains"])
def test_it_is_started_from_the_menu_continued_and_ranked_by_time(desk, home, game):
    desk.open().pick(game).choose("Survival")
    assert "Next wave" in desk.press("enter").wait(9).press("left").text
    desk.press("q")

    later = Desk(home).open().press("enter escape")
    assert later.game.incoming > 0
    assert "New personal best: 0:" in later.top_out().text
    assert f"{game} Survival" in later.pick("Main menu").pick("Profile").pick("Scores").text
    assert later.text.index("Time") < later.text.index("Score ")


@pytest.mark.parametrize("game", ["blocks", "chains"])
def test_a_bot_plays_until_it_is_buried(cli, game):
    words = f"bot {game} --mode survival --level 4 --seed 8 --json"
    result = json.loads(cli(*words.split())[1])
    assert result["topped_out"] and result["ticks"] > MINUTE
