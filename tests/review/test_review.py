import json

import pytest

from chagok.bots.level_ten.games import level_ten_adviser
from chagok.core.inputs import Attack
from chagok.core.position import Position
from chagok.core.slices import finish
from chagok.hosts.course import course_files
from chagok.match.games import RULE_SETS
from chagok.replay.format import read_replay
from chagok.replay.recording import Recording
from chagok.replay.timeline import Timeline
from chagok.review import review as reviews
from chagok.review.lines import steps_from
from chagok.review.reasons import KINDS, lesson_for
from chagok.review.report import player_report
from chagok.review.review import Review
from chagok.review.verdict import Grade

from helpers import SAMPLES
from helpers.desk import solo
from helpers.games import play_seat, rows, steps
from helpers.reviews import STAIRS, WELL, SlowAdviser, review_of, timeline_of


def named(review):
    return [(each.turn.number, each.reason and each.reason.kind.name) for each in review.mistakes]


def test_a_covered_well_is_found_and_lowers_the_accuracy():
    spoiled, kept = (review_of(solo(start=WELL), f"{way} drop 9") for way in ("<<", ">>"))
    assert (named(spoiled), named(kept)) == ([(1, "covered_well")], [])
    assert spoiled.accuracy < 50 < kept.accuracy
    assert spoiled.commonest_kind.lesson == "blocks/quads"


def test_a_buried_trigger_is_found():
    assert named(review_of(solo("zen", "tsu", start=STAIRS), "<< drop 99")) == [
        (1, "buried_trigger")
    ]


def test_nuisance_that_really_fell_is_a_failure_to_counter():
    setup = solo("zen", "tsu", start=STAIRS._replace(queue="RRPPPP"), countdown=9)
    review = review_of(setup, [Attack(24), *steps("9 >> drop 300")])
    assert named(review) == [(1, "failed_to_counter")] and review.turns[0].landed == 24


def test_a_move_that_tops_out_is_losing_and_a_lost_position_is_not_judged():
    tall = Position(rows("..O... " * 10), "RGBYRG")
    assert (
        review_of(solo("endless", "tsu", start=tall), "drop 99").verdicts[0].grade is Grade.LOSING
    )
    full = Position(rows("OO.OOO " * 2 + "OOOOOO " * 11), "RGBYRG")
    review = review_of(solo("endless", "tsu", start=full), "drop 99")
    assert (review.verdicts[0].grade, review.accuracy) == (Grade.HOPELESS, None)


@pytest.mark.parametrize(
    "mode, unit",
    [("sprint", "seconds"), ("dig", "seconds"), ("marathon", "points"), ("survival", "rows")],
)
def test_a_cost_is_in_the_modes_own_terms(mode, unit):
    assert review_of(solo(mode), "30 drop 1").measure.unit.name == unit


def test_a_sprint_counts_seconds_at_the_players_pace_and_keys():
    slow, fast = (review_of(solo("sprint", start=WELL), f"{n} << drop 1") for n in (60, 30))
    assert slow.cost == pytest.approx(2 * fast.cost) and fast.cost > 0
    script = "left right " * 10 + ">> 30 drop 1"
    fumbled = review_of(solo("sprint", start=Position(queue="OOOOOO")), script)
    assert fumbled.wasted_keys == 20
    assert review_of(solo("marathon", start=Position(queue="OOOOOO")), script).mistakes == []


def test_keys_alone_can_be_a_mistake_in_a_sprint():
    tidy = "<< 9 drop 9 left left 9 drop 9 drop 9 right right 9 drop 9 "
    script = tidy + "left right " * 9 + ">> drop 9"
    review = review_of(solo("sprint", start=Position(queue="O" * 12)), script)
    assert named(review) == [(5, "wasted_keys")]


def test_undo_and_pieces_that_lock_by_themselves_are_followed():
    undone = review_of(solo("practice"), "drop 5 undo 5 drop 5 drop 5 undo redo 5")
    assert [turn.follows for turn in undone.turns] == [False, False, True]
    assert len(review_of(solo(level=20), "95").turns) == 3


def test_the_better_line_is_played_out_beside_what_really_came():
    review = review_of(solo(start=WELL), "<< drop 9 >> drop 9")
    first, *_, last = steps = steps_from(review, 0)
    assert first.played.marks == ((0, 0), (0, 1), (0, 2), (0, 3)) and not first.better.marks
    assert first.played.piece != first.better.piece and last.move >= 3
    assert steps[2].played.piece == review.turns[1].played.piece.lettered_cells
    assert last.played.rows == steps[3].played.rows  # where the game stopped


def test_a_chain_is_played_out_step_by_step():
    review = review_of(solo("zen", "tsu", start=STAIRS._replace(queue="RRPP")), "<< drop 400")
    popping = [len(step.played.marks) for step in steps_from(review, 0)[1:6]]
    assert popping == [6, 4, 4, 4, 0]


def test_only_a_few_moves_get_a_close_look(monkeypatch):
    monkeypatch.setattr(reviews, "FEWEST_CLOSE_LOOKS", 2)
    adviser = SlowAdviser()
    review = review_of(solo(), "drop 9 " * 6, adviser.start)
    assert adviser.asked == [False] * 6 + [True] * 2
    assert (review.level, review.problem, adviser.open) == (11, None, 0)


def test_level_10_takes_over_from_an_adviser_that_fails():
    adviser, script = SlowAdviser(answers=1), "<< drop 9 drop 9"
    review = review_of(solo(start=WELL), script, adviser.start)
    assert (review.level, str(review.problem), adviser.open) == (10, "it stopped", 0)
    assert player_report(review, str) == player_report(review_of(solo(start=WELL), script), str)


def test_an_adviser_is_closed_when_a_review_is_left():
    adviser = SlowAdviser()
    work = Review(timeline_of(solo(), "drop 9"), 0, adviser.start).work()
    assert next(ticks for ticks in work if ticks) == 6 and adviser.open == 1
    work.close()
    assert adviser.open == 0


@pytest.mark.parametrize("kind", KINDS.values(), ids=KINDS)
def test_each_kind_of_mistake_has_its_lesson(kind):
    assert lesson_for(kind, course_files(kind.lesson.partition("/")[0])).name == kind.lesson


@pytest.mark.parametrize("rules", RULE_SETS)
def test_every_rule_set_can_be_reviewed(rules):
    review = review_of(solo("zen", rules), "left floor drop 9 " + "down 2 " * 60)
    assert review.turns and all(steps_from(review, at) for at in range(len(review.turns)))
    assert json.loads(json.dumps(player_report(review, str)))["moves"] == len(review.turns)


def test_another_try_keeps_the_garbage_and_the_streaks():
    quads = Position(rows(".XXXXXXXXX " * 9), "IIIOO")
    script = [*steps("cw << drop 9"), Attack(9), *steps("cw << drop 9 drop 9")]
    review = review_of(solo("zen", start=quads), script)
    turn = review.turns[2]
    recording = Recording.begin(solo(review.game.retry(turn), start=turn.position))
    game = recording.match.games[0]
    assert (game.incoming, game.tally.streaks) == (4, (1, 1))
    play_seat(recording, "30 drop 9")
    assert (game.incoming, len(game.board.rows)) == (0, 6)
    assert play_seat(recording, "undo").match.games[0].incoming == 4
    assert Timeline(read_replay(recording.take())).fault is None


def test_in_chains_the_nuisance_waits_as_long_as_it_would_have():
    review = review_of(solo("zen", "tsu"), "drop 99")
    (turn,) = review.turns
    turn = turn._replace(situation=turn.situation._replace(incoming=12, falls_in=50, bonus=30))
    match = Recording.begin(solo(review.game.retry(turn), "tsu")).match
    assert match.games[0].tally.all_clear
    waiting = [play_seat(match, "drop 200").games[0].incoming for _ in range(2)]
    assert waiting == [12, 0]


def test_the_sample_of_another_try_still_plays():
    timeline = Timeline(read_replay((SAMPLES / "retry-v2.chagok").read_bytes()))
    assert timeline.fault is None and timeline.match.games[0].incoming == 4
    review = Review(timeline, 0, level_ten_adviser)
    finish(review.work())
    assert review.turns[0].situation.streaks == (1, 1)
