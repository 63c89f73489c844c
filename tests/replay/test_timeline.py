from random import Random

import pytest

from chagok import api
from chagok.replay.format import pack_chunk, pack_header, read_replay
from chagok.replay.timeline import Timeline

from helpers import SAMPLES


def timeline_of(name):
    return Timeline(read_replay((SAMPLES / "replays" / f"v1-{name}.chagok").read_bytes()))


@pytest.mark.parametrize("name", ["league", "tsu", "versus-modern-tsu"])
def test_seeking_either_way_gives_what_playing_through_does(name):
    straight, jumping, random = timeline_of(name), timeline_of(name), Random(1)
    states = {}
    for tick in sorted([0, straight.length, *random.sample(range(straight.length), 60)]):
        while straight.match.tick < tick:
            straight.seek(min(tick, straight.match.tick + 7))
        states[tick] = straight.match.snapshot()
    for tick in random.sample(list(states), len(states)):
        jumping.seek(tick)
        assert jumping.match.snapshot() == states[tick]
    assert straight.match.end


def test_stepping_goes_piece_by_piece_and_back():
    timeline, seen = timeline_of("tsu"), []
    for direction in [1] * 4 + [-1] * 5:
        timeline.step(direction)
        seen.append(timeline.match.games[0].pieces)
    assert seen == [1, 2, 3, 4, 3, 2, 1, 0, 0]


@pytest.mark.parametrize("name", ["modern", "versus-modern-tsu"])
def test_a_branch_is_a_whole_unscored_replay(name):
    timeline = timeline_of(name)
    timeline.seek(timeline.length - 100)
    result = api.check_replay(timeline.branch().take())
    assert (result["checksum"], result["scored"]) == (f"{timeline.match.checksum():08x}", False)


def test_it_stops_where_the_keys_and_the_record_part():
    replay = read_replay((SAMPLES / "replays/v1-modern.chagok").read_bytes())
    data, crc = pack_header(replay.setup)
    for chunk in *replay.chunks[:2], replay.chunks[2]._replace(checksum=0):
        block, crc = pack_chunk(chunk, crc)
        data += block
    timeline = Timeline(read_replay(data))
    assert (timeline.length, "do not lead" in str(timeline.fault)) == (replay.chunks[1].tick, True)
