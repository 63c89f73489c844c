import pytest

from chagok.blocks.garbage import versus_gravity, with_margin
from chagok.chains.game_type import CHAINS
from chagok.chains.nuisance import points_for_one
from chagok.chains.rules import SIMPLE, TSU
from chagok.core.exchange import Exchange, one_rate
from chagok.core.game import End
from chagok.core.inputs import Attack
from chagok.core.position import Position
from chagok.core.ticks import MINUTE
from chagok.match.match import INTERMISSION, Match

from helpers.desk import duel
from helpers.games import play_seat, rows

QUADS = Position(rows("XXXXXXXXX. " * 13), "III")
QUAD = "cw >> drop"
FOUR_CHAIN = Position(rows(".GBY.. .RGBY. .RGBY. .RGBY."), "RP")  # 2,280 points, 32 nuisance
FIRE = "<< drop"


def match_of(*names, starts=(), seats=(), **changes):
    setup = duel(*names, starts=starts, **changes)
    extra = [*seats, *[{}] * len(names)]
    seats = tuple(seat._replace(**more) for seat, more in zip(setup.seats, extra, strict=False))
    return Match(setup._replace(seats=seats))


def waiting(match):
    return [game.incoming for game in match.games]


def nuisance_in(game):
    return "".join(game.grid.rows(game.field)).count("O")


def top_out(match, seat):
    while not match.games[seat].end:
        play_seat(match, "drop", seat)
    return match


@pytest.mark.parametrize("name", ["modern", "tsu"])
def test_both_get_the_same_pieces_whatever_arrives(name):
    match = match_of(name, name)
    match.games[1].apply(Attack(3))
    one, two = ([game.queue.deal() for _ in range(300)] for game in match.games)
    assert one == two


def test_garbage_waits_twenty_ticks_then_rises_with_one_hole():
    match = play_seat(match_of("modern", "modern", starts=[QUADS]), QUAD)
    assert waiting(play_seat(match, "19 drop", 1)) == [0, 4]
    assert waiting(play_seat(match, "1 drop", 1)) == [0, 0]
    garbage = match.games[1].board.rows[:4]
    assert (len(set(garbage)), garbage[0].count("X")) == (1, 9)


def test_eight_rows_rise_at_most_and_none_on_a_clear():
    match = match_of("modern", "modern", starts=[Position(rows("XXX....XXX X........."), "I")])
    match.games[0].apply(Attack(11))
    assert waiting(play_seat(match, "20 floor")) == [11, 0]
    assert waiting(play_seat(match, "drop")) == [3, 0]
    match = match_of("modern", "modern", starts=[Position(rows("X......... XXX....XXX"), "I")])
    match.games[0].apply(Attack(2))
    assert waiting(play_seat(match, "20 drop")) == [2, 0]


def test_an_attack_cancels_first():
    match = play_seat(match_of("modern", "modern", starts=[QUADS, QUADS]), QUAD)
    assert waiting(play_seat(match, QUAD, 1)) == [0, 0]
    assert waiting(play_seat(match, QUAD, 1)) == [5, 0]
    assert match.totals(1)["attack"] == 9


def test_margin_time():
    assert [versus_gravity(t) for t in (0, 2 * MINUTE + 59, 2 * MINUTE + 60)] == [
        50_000,
        50_000,
        42_553,
    ]
    assert [with_margin(10, t) for t in (3 * MINUTE, 4 * MINUTE)] == [10, 14]
    rates = [points_for_one(TSU.nuisance, s * 60) for s in (95, 96, 111, 112, 256, 999)]
    assert rates == [70, 52, 52, 35, 1, 1]
    assert points_for_one(SIMPLE.nuisance, 0) == 200


def test_nuisance_shows_step_by_step_and_falls_only_once_the_chain_is_over():
    match = play_seat(match_of("tsu", "tsu", starts=[FOUR_CHAIN]), FIRE)
    seen = []
    for _ in range(4):
        seen.append(waiting(play_seat(match, "21" if not seen else "76"))[1])
    assert seen == [0, 5, 14, 32]
    assert nuisance_in(play_seat(match, "drop 20", 1).games[1]) == 0
    assert nuisance_in(play_seat(match, "40", 1).games[1]) == 0  # the pair in hand goes first
    assert (nuisance_in(play_seat(match, "drop 20", 1).games[1]), waiting(match)) == (30, [0, 2])


def test_the_odd_ones_fall_in_distinct_columns():
    match = match_of("tsu", "tsu")
    match.games[0].apply(Attack(11))
    game = play_seat(match, "drop 20").games[0]
    assert sorted(
        "".join(row[x] for row in game.grid.rows(game.field)).count("O") for x in range(6)
    ) == [1, 2, 2, 2, 2, 2]


def test_a_chain_offsets_what_is_waiting():
    match = match_of("tsu", "tsu", starts=[FOUR_CHAIN])
    match.games[0].apply(Attack(20, sender=1))
    assert waiting(play_seat(match, FIRE + " 300")) == [0, 12]


def test_soft_drop_counts_and_an_all_clear_adds_thirty_to_the_next_chain():
    match = match_of("tsu", "tsu", starts=[Position((), "RR" * 4)])
    play_seat(match, "+down 99 -down 55")
    assert (match.games[0].tally.all_clear, match.games[0].score, waiting(match)) == (
        True,
        60,
        [0, 0],
    )
    assert waiting(play_seat(match, "drop 40 drop 20")) == [0, 31]


def test_across_games_rows_become_nuisance_and_a_chain_becomes_one_attack():
    match = match_of("modern", "tsu", starts=[QUADS])
    assert waiting(play_seat(match, QUAD)) == [0, 7]
    match = match_of("tsu", "modern", starts=[FOUR_CHAIN], exchange=one_rate((3, 7, 10, 14, 18)))
    play_seat(match, FIRE + " 300")
    assert waiting(play_seat(match, "drop", 1)) == [0, 9]  # seen at once, but not yet rising
    assert waiting(play_seat(match, "70 drop", 1)) == [0, 1]
    assert len(set(match.games[1].board.rows[:8])) == 1


def test_a_four_chain_sends_six_rows_and_each_further_step_is_worth_more():
    match = match_of("tsu", "modern", starts=[FOUR_CHAIN])
    assert waiting(play_seat(match, FIRE + " 400")) == [0, 6]
    nuisance = [40 * sum((1, 8, 16, 32, 64, 96, 128)[:steps]) // 70 for steps in range(2, 8)]
    assert [CHAINS.attack_to_rows(sent, Exchange()) for sent in nuisance] == [1, 3, 6, 9, 13, 18]


def test_rows_gather_before_they_fall_as_nuisance():
    match = play_seat(match_of("modern", "tsu", starts=[QUADS]), QUAD)
    chains = match.games[1]
    play_seat(match, "<< drop 60 >> drop 60", 1)
    assert (chains.incoming, nuisance_in(chains)) == (7, 0)
    play_seat(match, f"{Exchange().gathering - 120} drop 120", 1)
    assert (chains.incoming, nuisance_in(chains)) == (0, 7)


def test_a_chain_cancels_what_has_gathered():
    match = play_seat(match_of("modern", "tsu", starts=[QUADS, FOUR_CHAIN]), QUAD)
    assert waiting(play_seat(match, FIRE + " 400", 1)) == [4, 0]


def test_a_handicap_carries_its_remainder():
    match = match_of("modern", "modern", starts=[QUADS], seats=[{"strength": 50}])
    assert [waiting(play_seat(match, QUAD))[1] for _ in range(3)] == [2, 4, 7]


def test_blocks_hits_one_target_that_a_key_changes_and_never_a_teammate():
    teams = [{"team": 1}, {"team": 1}]
    match = match_of(*["modern"] * 4, starts=[QUADS], seats=teams)
    assert waiting(play_seat(match, QUAD)) == [0, 0, 4, 0]
    assert waiting(play_seat(match, "target " + QUAD)) == [0, 0, 4, 5]
    assert waiting(play_seat(top_out(match, 3), QUAD))[:3] == [0, 0, 10]
    assert play_seat(top_out(match, 2), "1").winners == [0, 1]


def test_chains_hits_every_opponent():
    match = match_of("tsu", "tsu", "tsu", starts=[FOUR_CHAIN])
    assert waiting(play_seat(match, FIRE + " 300")) == [0, 32, 32]


def test_both_ending_on_one_tick_is_a_draw_and_a_tick_later_is_not():
    match = top_out(top_out(match_of("modern", "modern"), 0), 1)
    assert (play_seat(match, "1").end, match.winners) == (End.DRAW, [])
    match = play_seat(top_out(match_of("modern", "modern"), 0), "1 " + "drop " * 30, 1)
    assert (match.end, match.winners) == (End.KNOCK_OUT, [1])


def test_first_to_two_with_a_drawn_round():
    match = match_of("modern", "modern", first_to=2)
    openings = []
    for losers in [0], [1], [0, 1], [1]:
        assert match.end is None
        openings.append(match.games[0].queue.previews)
        for seat in losers:
            top_out(match, seat)
        match.advance(1 + INTERMISSION)
    assert (match.end, match.wins, len(set(openings))) == (End.KNOCK_OUT, [2, 1], 4)
    assert match.totals(0)["pieces"] > 2 * match.games[0].pieces + 10


def test_a_direction_held_between_rounds_carries_over():
    match = play_seat(top_out(match_of("modern", "modern", first_to=2), 1), "5 +left")
    assert play_seat(match, f"{INTERMISSION} 30").games[0].falling.piece.x == 0
