"""A game is a function of its inputs, however the time between them is cut up."""

import json

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from chagok.match.games import RULE_SETS
from chagok.match.practice import start_match
from chagok.modes.catalogue import MODES
from chagok.replay.format import read_replay
from chagok.replay.playback import rerun
from chagok.replay.recording import Recording

from helpers.desk import duel, puzzle, solo
from helpers.games import handlings, play_seat, scripts

NAMES = [*RULE_SETS, "modern league", "tsu simple", "tsu modern retro"]


@st.composite
def setups(draw, name):
    if " " in name:
        return duel(*name.split(), seed=draw(st.integers(0, 99)), first_to=2, countdown=7)
    rules = RULE_SETS[name]
    if (mode := draw(st.sampled_from(list(MODES[rules.game])))) == "puzzle":
        return puzzle(draw(st.integers(1, 30)))
    return solo(
        mode,
        rules,
        seed=draw(st.integers(0, 99)),
        level=draw(st.sampled_from(rules.starting_levels)),
        countdown=draw(st.sampled_from([0, 7])),
        handling=draw(handlings),
    )


def run(driver, script, first=0, tick_by_tick=False):
    """The seats take the script's steps in turn."""
    seats = len(getattr(driver, "match", driver).games)
    for number, step in enumerate(script, first):
        steps = [1] * step if tick_by_tick and isinstance(step, int) else [step]
        play_seat(driver, steps, number % seats)
    return driver


@pytest.mark.slow
@pytest.mark.parametrize("name", NAMES)
@settings(max_examples=25)
@given(data=st.data(), script=scripts)
def test_any_split_of_time_or_snapshot_gives_one_game(name, data, script):
    setup = data.draw(setups(name))
    whole = run(start_match(setup), script)
    assert run(start_match(setup), script, tick_by_tick=True).snapshot() == whole.snapshot()

    copy = start_match(setup)
    for at, step in enumerate(script):
        saved = json.dumps(run(copy, [step], at).snapshot())
        copy = start_match(setup)
        copy.restore(json.loads(saved))
    assert (copy.snapshot(), copy.checksum()) == (whole.snapshot(), whole.checksum())


@pytest.mark.slow(keep_every=6)
@pytest.mark.parametrize("name", NAMES)
@settings(max_examples=15)
@given(data=st.data(), script=scripts)
def test_a_recording_plays_back_wherever_it_was_saved_or_resumed(name, data, script):
    setup = data.draw(setups(name))
    recording, file = Recording.begin(setup), b""
    for at, step in enumerate(script):
        run(recording, [step], at)
        if at % 7 == 0:
            file += recording.take()
        if at % 21 == 0:
            recording = Recording.resume(read_replay(file))
    replay = read_replay(file + recording.take())
    assert (replay.setup, replay.fault) == (setup, None)
    assert rerun(replay).snapshot() == run(start_match(setup), script).snapshot()
