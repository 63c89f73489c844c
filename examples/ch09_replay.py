"""Chapter 9: a seed and a list of keys are a replay, and a test."""

import random
import sys
from pathlib import Path

from ch06_stages import TILES, Screen, StageGame, frame, play
from terminal import game_screen, read_key

ACTIONS = ["left", "right", "turn", "down", "drop", "fall"]
USAGE = "After the program's name, write one of: record FILE, watch FILE, test"


class RecordedGame(StageGame):
    def __init__(self, seed):
        random.seed(seed)  # first, because the game deals its pieces as it starts
        super().__init__()
        self.seed = seed
        self.actions = []

    def step(self, action):
        if not self.over:
            self.actions.append(action)
        super().step(action)

    def as_text(self):
        return " ".join([str(self.seed), *self.actions]) + "\n"


def read_replay(text):
    """The seed and the actions that some text holds."""
    words = text.lower().split()
    if not words or not words[0].isdecimal():
        raise ValueError("a replay starts with its seed, which is a whole number")
    for number, word in enumerate(words[1:], start=2):
        if word not in ACTIONS:
            raise ValueError(f"word {number} is {word[:20]!r}, which is not an action")
    return int(words[0]), words[1:]


def replayed(text):
    """The game as it stood at the end of a replay. This needs no screen and no waiting."""
    seed, actions = read_replay(text)
    game = RecordedGame(seed)
    for action in actions:
        game.step(action)
    return game


def watch(game, actions):
    """Show a game being given these actions, twenty a second."""
    screen = Screen()
    with game_screen():
        for action in actions:
            game.step(action)
            screen.show([*frame(game, TILES), "Watching. Q quits."])
            if read_key(0.05) == "quit":
                return
        screen.show([*frame(game, TILES), "The end. Q quits."])
        while read_key(1) != "quit":
            pass


def record(path):
    if path.exists():
        raise ValueError("that file already exists, so choose another name")
    game = RecordedGame(random.randrange(1_000_000))
    path.write_text(game.as_text())  # if we cannot save, find out before the game
    try:
        play(game)
    finally:
        path.write_text(game.as_text())
    print(f"Saved {len(game.actions)} actions in {path}.")


def test_a_full_row_goes_and_scores():
    """Seed 672 deals I, I and O, which just fill the bottom row."""
    game = replayed("""
        672
        turn drop fall
        turn right right right right drop fall
        right right right right right right right drop fall
    """)
    assert game.score == 100
    assert "".join(game.board[14]) == "........OO"


def main(words):
    if words == ["test"]:
        test_a_full_row_goes_and_scores()
        print("The test passed.")
        return
    if len(words) != 2 or words[0] not in ("record", "watch"):
        sys.exit(USAGE)
    path = Path(words[1])
    try:
        if words[0] == "record":
            record(path)
        else:
            # utf-8-sig allows the mark that some editors put at the start of a file.
            seed, actions = read_replay(path.read_text("utf-8-sig"))
            watch(RecordedGame(seed), actions)
    except OSError as error:
        sys.exit(f"{path}: {error.strerror}")
    except ValueError as error:
        sys.exit(f"{path}: {error}")


if __name__ == "__main__":
    main(sys.argv[1:])
