"""A game is a function of its inputs, however the time between them is cut up."""

import json

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from chagok.match.games import GAMES, RULE_SETS
from chagok.match.match import Match
from chagok.replay.format import read_replay
from chagok.replay.playback import rerun
from chagok.replay.recording import Recording

from helpers.desk import solo
from helpers.games import handlings, play_seat, scripts


@st.composite
def setups(draw, name):
    rules = RULE_SETS[name]
    return solo(
        draw(st.sampled_from(list(GAMES[rules.game].modes))),
        rules,
        seed=draw(st.integers(0, 99)),
        level=draw(st.sampled_from(rules.starting_levels)),
        countdown=draw(st.sampled_from([0, 7])),
        handling=draw(handlings),
    )


def tick_by_tick(match, script):
    for step in script:
        play_seat(match, [1] * step if isinstance(step, int) else [step])
    return match


@pytest.mark.parametrize("name", RULE_SETS)
@settings(max_examples=25)
@given(data=st.data(), script=scripts)
def test_any_split_of_time_or_snapshot_gives_one_game(name, data, script):
    setup = data.draw(setups(name))
    whole = play_seat(Match(setup), script)
    assert tick_by_tick(Match(setup), script).snapshot() == whole.snapshot()

    copy = Match(setup)
    for step in script:
        saved = json.dumps(play_seat(copy, [step]).snapshot())
        copy = Match(setup)
        copy.restore(json.loads(saved))
    assert (copy.snapshot(), copy.checksum()) == (whole.snapshot(), whole.checksum())


@pytest.mark.parametrize("name", RULE_SETS)
@settings(max_examples=15)
@given(data=st.data(), script=scripts)
def test_a_recording_plays_back_wherever_it_was_saved_or_resumed(name, data, script):
    setup = data.draw(setups(name))
    recording, file = Recording.begin(setup), b""
    for at, step in enumerate(script):
        play_seat(recording, [step])
        if at % 7 == 0:
            file += recording.take()
        if at % 21 == 0:
            recording = Recording.resume(read_replay(file))
    replay = read_replay(file + recording.take())
    assert (replay.setup, replay.fault) == (setup, None)
    assert rerun(replay).snapshot() == play_seat(Match(setup), script).snapshot()
