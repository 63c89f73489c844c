"""The Gymnasium environments."""

import gymnasium
import numpy as np
import pytest
from gymnasium.utils.env_checker import check_env

from chagok import api
from chagok.match.games import RULE_SETS

from helpers import ROOT
from helpers.examples import examples_pass


def make(name, **options):
    return gymnasium.make(f"chagok.gym:chagok/{name}-v0", **options)


def play(env, seed, steps):
    """Random actions among those that are allowed. Gives all that was seen."""
    env.action_space.seed(seed)
    _, info = env.reset(seed=seed)
    seen = []
    for _ in range(steps):
        assert list(info["action_mask"]) == list(env.unwrapped.action_masks())
        step = env.step(env.action_space.sample(info["action_mask"]))
        observation, reward, ended, _, info = step
        assert observation in env.observation_space
        seen.append(([part.tolist() for part in observation.values()], reward, ended))
        if ended:
            assert not info["action_mask"].any()
            _, info = env.reset()
    return seen


@pytest.mark.filterwarnings("error")
@pytest.mark.parametrize("name", ["Blocks", "Chains", "BlocksKeys", "ChainsKeys"])
def test_each_passes_gymnasiums_check_and_follows_its_seed(name):
    env = make(name, render_mode="ansi")
    check_env(env.unwrapped)
    assert play(env, 1, 80) == play(make(name), 1, 80) != play(env, 2, 80)


@pytest.mark.parametrize("rules", RULE_SETS.values(), ids=RULE_SETS)
def test_every_rule_set_can_be_played_to_its_end(rules):
    game = rules.game.title()
    assert any(ended for *_, ended in play(make(game, rules=rules.name), 1, 120))
    play(make(f"{game}Keys", rules=rules.name), 1, 60)


@pytest.mark.parametrize("game", ["blocks", "chains"])
def test_the_actions_are_the_moves_that_a_bot_is_offered_and_do_what_those_say(game):
    env = make(game.title(), render_mode="ansi")
    turns = []
    api.play(game, lambda turn: turns.append(turn) or turn["moves"][0], seed=7, pieces=1)
    wells = []
    for action in np.flatnonzero(env.reset(seed=7)[1]["action_mask"]):
        env.reset(seed=7)
        observation, *_ = env.step(action)
        rows = ["".join(c if c.isupper() else "." for c in row) for row in env.render().split()]
        assert [[c != "." for c in row] for row in rows] == (observation["board"] > 0).tolist()
        wells.append([row for row in rows if row.strip(".")])
    assert sorted(wells) == sorted(move["after"] for move in turns[0]["moves"])


def test_the_example_in_the_docs_runs():
    assert examples_pass((ROOT / "docs/environments.md").read_text("utf-8"))


def test_only_clears_are_rewarded(tmp_path):
    (tmp_path / "narrow.toml").write_text("[well]\nwidth = 4\n")
    env = make("Blocks", rules=tmp_path / "narrow.toml")
    env.action_space.seed(1)
    before, info = env.reset(seed=1)
    rewards = []
    for _ in range(200):
        after, reward, ended, _, info = env.step(env.action_space.sample(info["action_mask"]))
        if ended:
            after, info = env.reset()
        elif int(after["board"].sum()) != int(before["board"].sum()) + 4:
            rewards.append(reward)
        before = after
    assert max(rewards) >= 100 and env.reset() and env.step(0)[1] == 0


def test_a_masked_action_drops_the_piece_and_an_unknown_one_is_refused():
    env = make("Blocks")
    _, info = env.reset(seed=1)
    assert env.step(int(np.argmin(info["action_mask"])))[4]["pieces"] == 1
    with pytest.raises(ValueError, match="action: 80 is not allowed; use 0-79"):
        env.step(80)
