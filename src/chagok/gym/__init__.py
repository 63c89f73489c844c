"""Both games as Gymnasium environments. Importing this registers them. See docs/environments.md.

environment.py   the two kinds of environment: a step is a whole move, or one key
well.py          what they need to know of a game
blocks.py        that, for Blocks
chains.py        and for Chains
"""

try:
    import gymnasium
except ImportError as error:
    raise ImportError(
        "chagok.gym needs the extra chagok[gym]; in Chagok's folder run pip install '.[gym]'"
    ) from error

for _game in "blocks", "chains":
    for _suffix, _kind in ("", "MovesEnvironment"), ("Keys", "KeysEnvironment"):
        gymnasium.register(
            f"chagok/{_game.title()}{_suffix}-v0",
            f"chagok.gym.environment:{_kind}",
            kwargs={"game": _game},
        )
