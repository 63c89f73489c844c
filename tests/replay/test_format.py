import contextlib
import json
import zlib
from random import Random

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from chagok import api
from chagok.core.problem import Problem
from chagok.match.games import RULE_SETS
from chagok.match.setup_table import write_setup
from chagok.replay import format as layout
from chagok.replay.format import SIGNATURE, Chunk, pack_chunk, pack_header, read_replay
from chagok.replay.recording import Recording

from helpers import SAMPLES
from helpers.desk import duel, puzzle, solo
from helpers.fuzz import is_harmless, mutated
from helpers.games import play_seat

KEPT = json.loads((SAMPLES / "replays" / "expected.json").read_text())


def parts():
    """A header with its first chunk, then two more chunks."""
    recording = Recording.begin(solo())
    return [play_seat(recording, "+left 20 -left cw drop 280").take() for _ in range(3)]


def with_header(table):
    return SIGNATURE + b"\1" + layout._pack(json.dumps(table).encode(), 0)[0]


@pytest.mark.parametrize("name", KEPT)
def test_kept_replays_still_play_to_their_checksums(name):
    result = api.check_replay((SAMPLES / "replays" / name).read_bytes())
    assert [result["checksum"], result["ticks"], result["end"]] == KEPT[name]


def test_there_is_a_kept_replay_for_every_rule_set():
    assert all({f"v1-{name}.chagok", f"v2-{name}.chagok"} & set(KEPT) for name in RULE_SETS)


def test_a_ten_minute_match_of_two_fast_players_is_small():
    recording, random, size = Recording.begin(duel("modern", "modern", first_to=99)), Random(1), 0
    while recording.match.tick < 10 * 60 * 60:
        for _ in range(120):  # twelve keys a second each
            key, seat = (
                random.choice(["left", "right", "down", "cw", "ccw", "drop"]),
                random.randrange(2),
            )
            play_seat(recording, f"+{key} {random.randrange(4)} -{key} {random.randrange(3)}", seat)
        size += len(recording.take())
    assert size < 50_000


def test_a_cut_file_keeps_its_whole_chunks():
    first, second, _ = parts()
    for length in range(1, len(second)):
        replay = read_replay(first + second[:length])
        assert (replay.ticks, replay.size, replay.cut) == (300, len(first), True)
        assert str(replay.fault) == "cut short after 0:05"


def test_zeros_left_by_a_crash_count_as_a_cut():
    assert read_replay(parts()[0] + bytes(40)).cut


def test_no_changed_bit_goes_unnoticed_or_passes_for_a_cut():
    data = b"".join(parts())
    for at in range(len(data)):
        changed = data[:at] + bytes([data[at] ^ 1 << at % 8]) + data[at + 1 :]
        with pytest.raises(Problem) as caught:
            api.check_replay(changed)
        assert "cut short" not in str(caught.value)


def test_a_chunk_cannot_be_left_out():
    first, _, third = parts()
    with pytest.raises(Problem, match="damaged or edited after 0:05"):
        api.check_replay(first + third)


def test_a_raised_score_is_caught_even_with_the_seals_redone():
    replay = read_replay(parts()[0])
    header, crc = pack_header(replay.setup)
    with pytest.raises(Problem, match="do not lead to the game"):
        api.check_replay(header + pack_chunk(replay.chunks[0]._replace(score=9999), crc)[0])


@pytest.mark.parametrize(
    ("make", "message"),
    [
        (lambda: b"", "empty"),
        (lambda: b"hello, world, at length", "not a Chagok replay"),
        (lambda: parts()[0][:40], "cut short before"),
        (lambda: parts()[0].replace(b"\r\n", b"\n"), "sent as text"),
        (lambda: SIGNATURE + b"\4", "newer Chagok"),
        (lambda: with_header(write_setup(solo()) | {"revision": 99, "new": 1}), "newer Chagok"),
        (lambda: with_header(write_setup(solo(level=99))), r"seats\[0\]\.level: 99 is not"),
        (lambda: parts()[0] + bytes(layout.MAX_REPLAY_BYTES), "limit of 32 MB"),
    ],
)
def test_each_fault_is_named(make, message):
    with pytest.raises(Problem, match=message):
        api.check_replay(make())


def test_a_small_file_cannot_ask_for_endless_work():
    header, crc = pack_header(solo("zen"))
    with pytest.raises(Problem, match="out of order"):
        api.check_replay(header + pack_chunk(Chunk(10**12, 0, False, 0, b""), crc)[0])
    with pytest.raises(Problem, match="cannot be unpacked"):
        layout._inflate(b"\1" + zlib.compress(bytes(10**7), 9, -15))


def test_a_long_wait_and_a_flood_of_keys_still_record():
    recording = play_seat(Recording.begin(solo("zen")), "20000 " + "left right " * 20_000)
    assert api.check_replay(recording.take())["ticks"] == 20_000


@pytest.mark.slow
@settings(max_examples=300)
@given(
    st.binary(max_size=40), st.integers(0, 400), st.sampled_from([solo(), duel("tsu", "modern")])
)
def test_fuzz_events_behind_a_good_seal(events, tick, setup):
    header, crc = pack_header(setup)
    with pytest.raises(Problem):
        api.check_replay(header + pack_chunk(Chunk(tick, 0, False, 1, events), crc)[0])


@pytest.mark.slow
@settings(max_examples=300)
@given(
    st.sampled_from([solo(), duel("tsu", "modern"), puzzle(9)]).flatmap(
        lambda setup: mutated(json.loads(json.dumps(write_setup(setup))))
    )
)
def test_fuzz_the_header(table):
    try:
        setup = read_replay(with_header(table)).setup
    except Problem as problem:
        assert is_harmless(str(problem))
    else:
        recording = play_seat(Recording.begin(setup), "200 left cw hold drop 200 drop")
        assert api.check_replay(recording.take())["ticks"] == recording.match.tick


@given(st.binary(max_size=200))
def test_fuzz_raw_bytes(tail):
    first = parts()[0]
    assert read_replay(first + tail).size == len(first)
    with contextlib.suppress(Problem):
        read_replay(SIGNATURE + tail)
