"""Steps a second of the Gymnasium environments, beside those of tetris-gymnasium.

    python benchmarks/environments.py [PYTHON]

PYTHON is that of an environment of its own, in which tetris-gymnasium has been installed.
Each environment is made by `gymnasium.make`, and takes random actions among those that its mask
allows. Only `step` and `reset` are timed, by the processor time that they take.
"""

import random
import statistics
import subprocess
import sys
import time

import gymnasium

RUNS, SECONDS_A_RUN = 5, 0.6
OURS = {"Blocks": "move", "BlocksKeys": "key", "Chains": "move", "ChainsKeys": "key"}


def steps_a_second(env: gymnasium.Env, seed: int) -> float:
    chance, steps, spent = random.Random(seed), 0, 0.0
    _, info = env.reset(seed=seed)
    while spent < SECONDS_A_RUN:
        mask = info.get("action_mask", [1] * env.action_space.n)
        action = chance.choice([n for n, allowed in enumerate(list(mask)) if allowed] or [0])
        began = time.thread_time()
        _, _, ended, _, info = env.step(action)
        if ended:
            _, info = env.reset()
        spent += time.thread_time() - began
        steps += 1
    return steps / spent


def report(name: str, step: str, env: gymnasium.Env) -> None:
    rates = [steps_a_second(env, seed) for seed in range(1, RUNS + 1)]
    spread = f"{min(rates):,.0f} to {max(rates):,.0f}"
    print(f"{name:28} a {step:5}{statistics.median(rates):8,.0f} a second ({spread})", flush=True)


def measure_peer() -> None:
    from tetris_gymnasium.wrappers.grouped import GroupedActionsObservations

    name = "tetris_gymnasium.envs:tetris_gymnasium/Tetris"
    grouped = GroupedActionsObservations(gymnasium.make(name, gravity=False))
    report("tetris-gymnasium, grouped", "move", grouped)
    report("tetris-gymnasium", "key", gymnasium.make(name))


if __name__ == "__main__":
    if sys.argv[1:] == ["--peer"]:
        measure_peer()
    else:
        for name, step in OURS.items():
            report(f"chagok/{name}-v0", step, gymnasium.make(f"chagok.gym:chagok/{name}-v0"))
        if sys.argv[1:]:
            subprocess.run([sys.argv[1], __file__, "--peer"], check=True)
