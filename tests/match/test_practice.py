import contextlib

import pytest
from hypothesis import given
from hypothesis import strategies as st

from chagok.core.inputs import Button, ButtonInput, Edit
from chagok.core.position import Position
from chagok.core.problem import Problem
from chagok.match.practice import start_match
from chagok.match.ranking import score_of
from chagok.replay.format import read_replay
from chagok.replay.inputs import read_inputs, write_inputs
from chagok.replay.playback import rerun
from chagok.replay.recording import Recording
from chagok.replay.timeline import Timeline

from helpers.desk import solo
from helpers.games import play_seat, rows

BOTH = pytest.mark.parametrize("rules", ["modern", "tsu"])


def practice(rules="modern", **seat):
    return start_match(solo("practice", rules, **seat))


@pytest.mark.parametrize("rules", ["modern", "retro", "console", "tsu", "simple"])
def test_nothing_falls_until_gravity_is_wanted(rules):
    match = practice(rules)
    before = match.games[0].snapshot()["falling"]
    assert play_seat(match, "100000").games[0].snapshot()["falling"] == before
    assert play_seat(match, "gravity 1500").games[0].pieces > 0


def test_a_floating_piece_rests_on_the_floor_without_locking():
    match = play_seat(practice(), "+down 200 -down 500 left cw 500")
    assert (match.games[0].pieces, match.games[0].falling.grounded) == (0, True)
    assert play_seat(match, "gravity 29").games[0].pieces == 0
    assert play_seat(match, "1").games[0].pieces == 1


@BOTH
def test_undo_and_redo_go_all_the_way(rules):
    match, seen = practice(rules), []
    game = match.games[0]
    for number in range(300):
        seen.append((game.position(9), game.score))
        play_seat(match, f"{['<<', '>>', 'cw', 'hold'][number % 4]} drop 900")
    last = game.position(9), game.score
    for earlier in reversed(seen):
        assert (play_seat(match, "undo") and game.position(9), game.score) == earlier
    assert play_seat(match, "undo undo") and game.position(9) == seen[0][0]
    play_seat(match, "redo " * 305)
    assert (game.position(9), game.score) == last


@BOTH
def test_a_new_move_ends_what_could_be_redone(rules):
    match = play_seat(practice(rules), "drop 99 drop 99 undo undo << drop 99")
    before = match.games[0].position()
    assert play_seat(match, "redo").games[0].position() == before


def test_undo_in_the_middle_of_a_chain_takes_back_its_pair():
    start = Position(rows(".G.... .RG... .RG... .RG..."), "RRBB")
    match = play_seat(practice("tsu", start=start), "<< drop 40 undo")
    game = match.games[0]
    assert (game.position().rows, game.falling.pair.colours, game.score) == (start.rows, "RR", 0)
    assert play_seat(match, "redo") and game.counts["max_chain"] == 2


def test_a_key_that_was_down_when_the_turn_began_is_not_down_after_undo():
    match = play_seat(practice(), "+left 30 drop -left drop undo")
    x = match.games[0].falling.piece.x
    assert play_seat(match, "100").games[0].falling.piece.x == x


@pytest.mark.parametrize(
    "rules, row, queue", [("modern", "X.XXXXXXXX", "TTT"), ("tsu", "O....R", "PPYY")]
)
def test_an_edit_sets_the_well_and_the_queue_and_can_be_undone(rules, row, queue):
    match = practice(rules)
    game, before = match.games[0], match.games[0].position(5)
    match.apply(0, Edit((row,)))
    assert game.position(5) == before._replace(rows=(row,))
    match.apply(0, Edit((), queue))
    assert game.position().queue.startswith(queue)
    assert play_seat(match, "undo undo") and game.position(5) == before


def test_only_practice_takes_edits_and_undo_and_it_is_never_scored():
    match = start_match(solo())
    match.apply(0, Edit(("X.XXXXXXXX",)))
    assert play_seat(match, "drop undo gravity").games[0].pieces == 1
    assert "X" not in str(match.games[0].board)
    assert score_of(play_seat(practice(), "drop retire")) is None


def test_a_practice_replay_plays_back_and_seeks_through_undo():
    recording = Recording.begin(solo("practice"))
    play_seat(recording, "drop 400")
    data = recording.take()
    for _ in range(200):  # far more than one block could hold
        recording.apply(0, Edit(("X.XXXXXXXX",) * 9, "TIOSZJL" * 140, "L"))
    data += play_seat(recording, "400 drop 400").take()
    replay = read_replay(data + play_seat(recording, "undo " * 202 + "400").take())
    assert rerun(replay).games[0].snapshot() == recording.match.games[0].snapshot()
    timeline, heights = Timeline(replay), []
    for tick in 1300, 900, 100, 1600, 500:
        timeline.seek(tick)
        heights.append(len(timeline.match.games[0].board.rows))
    assert heights == [0, 11, 1, 0, 9]


@given(st.text("XTRO./\xe9", max_size=40), st.sampled_from(["modern", "tsu"]))
def test_any_stored_edit_is_played_or_refused(text, rules):
    match = practice(rules)
    with contextlib.suppress(Problem):
        for _, seat, event in read_inputs(b"\0\xfd" + text.encode(), 1):
            match.apply(seat, event)
        assert play_seat(match, "drop 900").games[0].pieces == 1


def test_an_edit_is_stored_whole():
    events = [
        (3, 0, Edit(("X.XXXXXXXX", "T........."), "IO", "L")),
        (3, 0, ButtonInput(Button.UNDO)),
    ]
    assert list(read_inputs(write_inputs(events, 3, 1), 1)) == [(0, 0, e) for _, _, e in events]
