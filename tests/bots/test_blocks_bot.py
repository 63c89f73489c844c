import pytest
from hypothesis import given
from hypothesis import strategies as st

from chagok import api
from chagok.blocks.paths import Paths
from chagok.blocks.pieces import Piece
from chagok.blocks.placements import search_for
from chagok.blocks.rotation import Spin
from chagok.bots.match_bots import MatchBots
from chagok.bots.trial import outcome, solo_trial, versus_trial
from chagok.core.inputs import Button, ButtonInput
from chagok.core.position import Position
from chagok.core.slices import finish
from chagok.match.games import GAMES, RULE_SETS
from chagok.modes.lines import Dig
from chagok.replay.recording import Recording

from helpers.bots import bot_plays
from helpers.games import blocks, last_placement, rows

MODERN = RULE_SETS["modern"]
SLOT = "XX........ X...XXXXXX XX.XXXXXXX XXXX.XXXXX"


def test_it_holds_for_a_t_spin_double():
    game = bot_plays(solo_trial(MODERN, 8, 1), 1, Position(rows(SLOT), "STZSZO")).games[0]
    assert (game.held, game.counts) == ("S", {"double": 1, "spin": 1, "attack": 4})


@pytest.mark.slow
def test_a_high_level_attacks_back_to_back():
    totals = bot_plays(solo_trial(MODERN, 8, 1), 150).totals(0)
    assert totals["attack"] > 75 and totals["spin"] >= 5 and totals["max_back_to_back"] >= 4


def test_it_digs():
    game = bot_plays(solo_trial(MODERN, 8, 1, Dig()), 70).games[0]
    assert game.tally.garbage_lines >= 20


@pytest.mark.slow
@pytest.mark.parametrize(
    "rules",
    [
        *(rules for rules in RULE_SETS.values() if rules.name != "pocket"),
        GAMES[MODERN.game].without_hard_drop(MODERN),
        GAMES["chains"].without_hard_drop(RULE_SETS["tsu"]),
        MODERN.resized(6, 30),
        MODERN.resized(25, 10),
        RULE_SETS["tsu"].resized(9, 8),
    ],
    ids=lambda rules: f"{rules.name}-{rules.size}",
)
def test_a_bot_plays_any_rules_with_keys_that_replay(rules):
    recording = Recording.begin(solo_trial(rules, 7, 3))
    finish(MatchBots(recording).play_out(40))
    result = outcome(recording.match)
    assert (result["pieces"], result["topped_out"]) == (40, False)
    assert api.check_replay(recording.take())["players"][0]["score"] == result["score"] > 0


@pytest.mark.slow
def test_it_plays_under_instant_gravity():
    setup = solo_trial(MODERN, 10, 3)
    setup = setup._replace(seats=(setup.seats[0]._replace(level=20),))
    assert bot_plays(setup, 30).totals(0)["lines"] >= 5


@pytest.mark.parametrize(
    "name, seen, hidden", [("modern", "TIOSZJ", "LT"), ("tsu", "RGBBYR", "GY")]
)
def test_pieces_beyond_the_previews_change_nothing(name, seen, hidden):
    def first_move(letter):
        setup = solo_trial(RULE_SETS[name], 9, 1)
        return bot_plays(setup, 1, Position(queue=seen + letter * 8)).games[0].position().rows

    assert first_move(hidden[0]) == first_move(hidden[1]) != ()


@pytest.mark.slow
@pytest.mark.parametrize("name", ["modern", "tsu"])
def test_a_much_higher_level_wins_from_either_seat(name):
    rules = [RULE_SETS[name]] * 2
    assert bot_plays(versus_trial(rules, [7, 2], 1)).winners == [0]
    assert bot_plays(versus_trial(rules, [2, 7], 1)).winners == [1]


def test_bots_play_every_round_of_a_mixed_match():
    rules = [RULE_SETS[name] for name in ("modern", "tsu", "league")]
    match = bot_plays(versus_trial(rules, [5, 4, 2], 1)._replace(first_to=2))
    assert max(match.wins) == 2 and all(totals["pieces"] > 10 for totals in match.all_totals())


boards = st.lists(st.text("X..", min_size=9, max_size=9).map("{}.".format), max_size=6)


@given(boards, st.sampled_from("IOTSZJL"), st.sampled_from(["modern", "league"]), st.data())
def test_the_keys_of_a_path_make_its_placement(board, letter, rules, data):
    game = blocks(letter, " ".join(board), rules, mode="practice")
    *piece, spin = data.draw(st.sampled_from(search_for(game.rules, letter).placements(game.board)))
    start = game.falling.piece, Spin.NONE
    path = finish(Paths(game.rules, game.board).find(start, (Piece(*piece), spin)))
    for key in *path.keys, Button.HARD_DROP:
        game.apply(ButtonInput(key))
    placed = last_placement(game)
    assert (placed.piece, placed.spin) == (path.piece, spin)
    assert path.piece.cells == Piece(*piece).cells


def test_finesse_needs_at_most_four_keys_on_an_empty_well():
    game, lengths = blocks(), {}
    for letter in "IOTSZJL":
        found = search_for(MODERN, letter).placements(game.board)
        paths = [Paths(MODERN, game.board).finesse(Piece(*each[:3])) for each in found]
        lengths[letter] = max(len(path.keys) for path in paths)
    assert lengths == {"I": 2, "O": 2, "T": 4, "S": 3, "Z": 3, "J": 4, "L": 4}
