"""From a TETR.IO file to replays of ours, and the command that does it."""

import json
from pathlib import Path
from random import Random

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from chagok import api
from chagok.core.events import EventReader, Locked
from chagok.core.game import End
from chagok.core.inputs import Button, ButtonInput
from chagok.core.problem import Problem
from chagok.core.steps import Coming, HoldPiece, LockPiece, PieceAt, Stop, TakeOver
from chagok.match.practice import start_match
from chagok.replay.format import Chunk, pack_chunk, pack_header, read_replay
from chagok.replay.inputs import write_inputs
from chagok.replay.timeline import Timeline
from chagok.tetrio.file import MAX_FILE_BYTES
from chagok.tetrio.options import Handling, Options

from helpers.fuzz import is_harmless, mutated
from helpers.tetrio import LEAGUE, ONE_LINE, imported, player, small_match, ttr, ttrm


def timeline_of(data, number=0):
    timeline = Timeline(read_replay(imported(data)[number].replay))
    assert not timeline.fault
    return timeline


def seen(timeline, frame, seat=0):
    timeline.seek(timeline.match.setup.countdown + frame)
    return timeline.match.games[seat]


def test_the_replay_has_the_well_the_queue_the_hold_and_the_garbage_at_their_own_times():
    timeline = timeline_of(small_match())
    assert seen(timeline, 9).position().queue == "OJILST"
    assert (seen(timeline, 99).pieces, seen(timeline, 100).pieces) == (3, 4)
    game = seen(timeline, 100)
    assert (game.board.rows[0], game.tally.streaks.combo) == ("OOJ......L", 0)
    assert (seen(timeline, 129).incoming, seen(timeline, 130).incoming) == (0, 3)
    game = seen(timeline, 160)
    assert (game.held, game.can_hold, game.position().queue) == ("S", False, "TZTOLJ")
    game = seen(timeline, 170)
    assert (game.incoming, game.board.rows[:3]) == (0, (".XXXXXXXXX",) * 3)
    timeline.seek(timeline.length)
    assert (timeline.match.end, timeline.match.winners) == (End.KNOCK_OUT, [0])


@pytest.mark.parametrize("seed", range(12))
def test_any_keys_give_a_replay_that_locks_what_the_import_found(seed):
    random = Random(seed)
    words = "left right +left -left +right -right cw ccw +cw -cw half hold +hold -hold +down -down"
    words = [*words.split(), "drop", "drop", "drop", "0.3", "2", "7", "40", "!1"]
    script = " ".join(random.choices(words, k=400))
    handling = {"arr": 0, "das": 4, "dcd": 1, "sdf": 41, "irs": "hold", "ihs": "hold"}
    options = {"seed": seed, "boardwidth": 4, "boardheight": 40, "handling": handling} | LEAGUE
    (game_round,) = imported(ttr(player(script, **options)))
    match, locks = start_match(game_round.setup), []
    game, events = match.games[0], EventReader(match.games[0].events)
    for tick, seat, step in Timeline(read_replay(game_round.replay)).inputs():
        match.advance(tick - match.tick)
        match.apply(seat, step)
        placed = [event.placement for event in events.take() if isinstance(event, Locked)]
        locks += [(game.elapsed, each.piece, each.spin) for each in placed]
    found = game_round.players[0]
    assert len(locks) > 10
    assert locks == [(each.frame, each.piece, each.spin) for each in found.placements]
    assert (game.pieces, game.tally.lines, game.attack) == found.found


def test_a_piece_that_the_winner_places_after_the_losers_last_frame_is_kept():
    winner = player("100 drop", (1, 0, 0), ending="winner")
    result = api.check_replay(imported(ttrm([player("90"), winner]))[0].replay)
    assert (result["winners"], result["players"][1]["pieces"]) == ([1], 1)


@pytest.mark.parametrize(
    ("options", "mode", "end"),
    [
        ({"objective_type": "lines", "objective_count": 1}, "tetrio_sprint", "goal"),
        ({"objective_type": "timed", "objective_time": 120000}, "tetrio_ultra", "time_up"),
        ({"objective_type": "timed", "objective_time": 5000}, "tetrio_solo", "time_up"),
    ],
)
def test_a_game_alone_gets_the_nearest_mode(options, mode, end):
    (game,) = imported(ttr(player(ONE_LINE, (4, 1, 0), ending="clear", **options)))
    result = api.check_replay(game.replay)
    assert (result["mode"], result["end"], result["scored"]) == (mode, end, False)
    assert result["players"][0]["agrees"]


def test_taking_over_keeps_the_position_and_gives_the_keys_and_the_attacks_back():
    timeline = timeline_of(small_match(), 1)
    before = seen(timeline, 400, seat=1)
    recording = timeline.branch(seat=1, rival_level=4)
    game, setup = recording.match.games[0], recording.match.setup
    assert [seat.bot for seat in setup.seats] == [0, 4]
    assert [setup.mode.differs(seat) for seat in (0, 1)] == [False, True]
    assert (game.position(30), game.incoming) == (before.position(30), 2)
    recording.apply(0, ButtonInput(Button.HARD_DROP))
    assert (game.pieces, game.incoming) == (6, 0)
    recording.advance(3000)
    assert game.pieces > 6  # gravity is back too
    again = Timeline(read_replay(recording.take()))
    assert not again.fault
    assert seen(again, 150).position() == seen(timeline, 150, seat=1).position()


# The command


def lines_of(output):
    return [json.loads(line) for line in output.splitlines()]


def test_the_command_lists_every_player_and_keeps_each_round_once(cli, home, tmp_path):
    (path := tmp_path / "match.ttrm").write_bytes(small_match())
    status, out, _ = cli("import", path, "--json")
    lines = lines_of(out)
    assert status == 0
    summary = [(line["round"], line["seat"], line["agrees"]) for line in lines]
    assert summary == [(1, 0, True), (1, 1, True), (2, 0, False), (2, 1, True)]
    first = lines[0]["pieces"][0]
    assert (first["piece"], first["cells"]) == ("O", [[0, 0], [0, 1], [1, 0], [1, 1]])
    assert "TETR.IO round 2 (differs): jo, mina" in cli("replay", lines[2]["replay"], "--check")[1]

    # The same match, saved another way and under another name. Its first replay has been damaged.
    Path(lines[0]["replay"]).write_bytes(b"damaged")
    text = json.dumps(json.loads(small_match()), indent=1).replace("\n", "\r\n")
    (path := tmp_path / "copy.json").write_bytes(text.encode("utf-16"))
    status, out, _ = cli("import", path)
    assert "jo: pieces/lines/attack come to 2/0/0, but the file says 3/0/0." in out
    assert {str(each) for each in (home / "replays").iterdir()} == {x["replay"] for x in lines}
    assert cli("replay", lines[0]["replay"], "--check")[0] == 0


def test_imported_games_are_not_the_players_own(cli, tmp_path):
    sprint = player(ONE_LINE, (4, 1, 0), objective_type="lines", objective_count=1)
    for name, data in (
        ("a.ttrm", small_match()),
        ("b.TTR", ttr(sprint)),
        ("c.ttr", ttr(player("drop"))),
    ):
        (tmp_path / name).write_bytes(data)
        assert cli("import", tmp_path / name)[0] == 0
    stats = json.loads(cli("stats", "--json")[1])
    assert (stats["games"], stats["attempts"], stats["seconds"]) == (0, 0, 0)
    assert "Sprint" not in cli("scores")[1]


@pytest.mark.parametrize("command", ["replay", "review"])
def test_a_file_that_has_not_been_imported_points_to_the_command(cli, tmp_path, command):
    (path := tmp_path / "match.TTRM").write_bytes(small_match())
    status, _, error = cli(command, path)
    assert status == 2 and "match.TTRM: " in error and "`chagok import`" in error


def test_a_name_stays_text(cli, tmp_path):
    name = "\x1b[2J{0}../\u202e\ud800" + "x" * 99
    (path := tmp_path / "a.ttrm").write_bytes(ttrm([player("", (1, 0, 0), name), player("")]))
    _, out, _ = cli("import", path)
    assert "?[2J{0}../??" + "x" * 12 + ":" in out
    assert all(map(is_harmless, out.splitlines()))


def test_a_failed_save_is_an_error(cli, home, tmp_path):
    (path := tmp_path / "match.ttrm").write_bytes(small_match())
    home.mkdir()
    (home / "replays").write_text("in the way")
    status, out, errors = cli("import", path, "--json")
    assert (status, out, "cannot be written" in errors) == (1, "", True)


OLD = {"data": {"events": [{"type": "full", "data": {"options": {"version": 15}}}]}}
REFUSED = {
    "empty": lambda: b"",
    "not valid JSON": lambda: small_match()[:-9],
    "not a TETR.IO replay": lambda: b'{"handling": {}}',
    "nested too deeply": lambda: b"[" * 100_000,
    "limit of 16 MB": lambda: bytes(MAX_FILE_BYTES + 1),
    "version 15 of TETR.IO's rules": lambda: json.dumps(OLD).encode(),
    "version 20 of TETR.IO's rules": lambda: ttr(player("", version=20)),
    "version 2 of TETR.IO's files": lambda: ttr(player(""), version=2),
    'kickset = "ARS"': lambda: ttr(player("", kickset="ARS")),
    'bagtype = "zenith"': lambda: ttr(player("", bagtype="zenith")),
    "round 2, seat 1: the TETR.IO option usebombs = true": lambda: ttrm(
        [player("")], [player(""), player("", usebombs=True)]
    ),
    "are = 6": lambda: ttr(player("", are=6)),
    "undo in it": lambda: ttr(player("undo")),
    "das: nan is not allowed": lambda: ttr(player("", handling={"das": float("nan")})),
    "amt: 1001": lambda: ttr(player("!1001")),
    "limit of 60 minutes": lambda: ttr(player("216001")),
    "limit of 600 minutes": lambda: ttrm([player("216000")] * 11),
    "17 players": lambda: ttrm([player("")] * 17),
    "201 rounds": lambda: ttrm(*[[]] * 201),
    "holds no game": lambda: ttrm([]),
}


@pytest.mark.parametrize("message", REFUSED)
def test_what_cannot_be_imported_is_named_and_nothing_is_kept(cli, home, tmp_path, message):
    (path := tmp_path / "bad.ttrm").write_bytes(REFUSED[message]())
    status, out, errors = cli("import", path)
    assert (status, out) == (2, "")
    assert message in errors and "bad.ttrm" in errors
    assert not (home / "replays").exists()


# Fuzzing

EVERY_OPTION = Options()._asdict() | {"handling": Handling()._asdict(), "seed": 1, "levels": True}
FUZZED = player("+left 3 !2 cw hold drop 25 +down drop 5", **EVERY_OPTION)


@pytest.mark.slow
@settings(max_examples=200)
@given(st.sampled_from([ttr(FUZZED), ttrm([FUZZED, FUZZED])]).map(json.loads).flatmap(mutated))
def test_fuzz_the_file(table):
    try:
        rounds = imported(json.dumps(table).encode())
    except Problem as problem:
        assert is_harmless(str(problem))
    else:
        assert all(api.check_replay(each.replay)["end"] for each in rounds)


NUMBERS = st.integers(0, 4) | st.integers(0, 2**40)
STEPS = st.one_of(
    st.builds(Coming, st.text("IOT?", max_size=4)),
    st.builds(PieceAt, NUMBERS, NUMBERS, NUMBERS, NUMBERS),
    st.builds(HoldPiece, NUMBERS),
    st.builds(LockPiece, *[NUMBERS] * 3, st.binary(max_size=3), *[NUMBERS] * 4),
    st.just(LockPiece(0, 1, 1, bytes(50), 0, 0, 0, 1)),
    st.builds(Stop, st.sampled_from(["goal", "block_out", "?"])),
    st.sampled_from([TakeOver(), ButtonInput(Button.HARD_DROP)]),
)


@pytest.mark.slow
@settings(max_examples=200)
@given(st.lists(STEPS, max_size=6), st.sampled_from([0, 200]))
def test_fuzz_the_steps_of_a_stored_replay(steps, tick):
    header, crc = pack_header(imported(ttr(player("")))[0].setup)
    inputs = write_inputs([(tick, 0, step) for step in steps], 0, 1)
    with pytest.raises(Problem, match="damaged or edited"):
        api.check_replay(header + pack_chunk(Chunk(300, 0, False, 1, inputs), crc)[0])
