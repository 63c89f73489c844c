"""The two kinds of environment. In one a step is a whole move, and in the other it is one key."""

import os
from abc import ABC, abstractmethod
from collections.abc import Callable
from typing import Any

import gymnasium
import numpy as np
from gymnasium import spaces
from numpy.typing import NDArray

from chagok.bots.game_bot import Move
from chagok.bots.trial import solo_trial
from chagok.core.inputs import ButtonInput
from chagok.core.prng import MAX_SEED
from chagok.core.problem import Problem
from chagok.core.schema import OneOf, brief
from chagok.core.ticks import SECOND
from chagok.gym.blocks import BlocksWell
from chagok.gym.chains import ChainsWell
from chagok.gym.well import Well
from chagok.match.match import Match
from chagok.storage.rule_file import rules_for

Observation = dict[str, Any]
Info = dict[str, Any]
TICKS_A_KEY = 6
_WELLS: dict[str, Callable[[Any], Well]] = {"blocks": BlocksWell, "chains": ChainsWell}


class Environment(gymnasium.Env[Observation, int], ABC):
    metadata = {"render_modes": ["ansi"], "render_fps": SECOND // TICKS_A_KEY}  # noqa: RUF012

    def __init__(
        self, game: str, rules: str | os.PathLike[str] | None = None, render_mode: str | None = None
    ) -> None:
        wanted = None if rules is None else os.fspath(rules)
        self._well = well = _WELLS[game](rules_for(game, wanted))
        self.render_mode = render_mode and OneOf("ansi").read(render_mode, "render_mode")
        self._numbers = {letter: number for number, letter in enumerate(well.letters, 1)}
        cells = spaces.Box(0, max(well.cell_numbers), (well.rows, well.width), np.uint8)
        self.observation_space = spaces.Dict(
            board=cells,
            falling=cells,
            queue=spaces.Box(0, len(well.letters), (well.queue_length,), np.uint8),
            hold=spaces.Box(0, len(well.letters), (1,), np.uint8),
        )
        self._action_count = self._count_actions()
        self.action_space = spaces.Discrete(self._action_count)  # type: ignore[assignment]
        self._begin(0)

    @abstractmethod
    def _count_actions(self) -> int: ...

    @abstractmethod
    def _allowed_actions(self) -> list[int]:
        """It is asked once after each step, while the game goes on."""

    @abstractmethod
    def _act(self, action: int) -> None: ...

    def reset(
        self, *, seed: int | None = None, options: Info | None = None
    ) -> tuple[Observation, Info]:
        """A seed deals the pieces that `--seed` does. Later games follow from it too."""
        super().reset(seed=seed)
        if seed is None or seed > MAX_SEED:
            seed = int(self.np_random.integers(min(MAX_SEED, 2**32)))
        self._begin(seed)
        return self._observation(), self._info()

    def step(self, action: int) -> tuple[Observation, float, bool, bool, Info]:
        if not 0 <= action < self._action_count:
            allowed = f"0-{self._action_count - 1}"
            raise Problem(
                "{value} is not allowed; use {allowed}", value=brief(action), allowed=allowed
            ).at("action")
        game = self._game
        score = game.score
        if not game.end:
            self._act(int(action))
            self._wait_for_piece()
        reward = float(game.score - score)
        return self._observation(), reward, bool(game.end), False, self._info()

    def action_masks(self) -> NDArray[np.bool_]:
        """Under the name that libraries for masked learning look for."""
        return np.array(self._mask, np.bool_)

    def render(self) -> str | None:
        if not self.render_mode:
            return None
        well = self._well
        rows = [list(row) for row in self._rows(self._game.position().rows)]
        for x, y, letter in well.falling_cells(self._game):
            if y < well.rows:
                rows[well.rows - 1 - y][x] = letter.lower()
        return "\n".join("".join(row) for row in rows)

    def _begin(self, seed: int) -> None:
        self._match = Match(solo_trial(self._well.rules, 0, seed))
        self._game = self._match.games[0]
        self._looked_at: object = None
        self._wait_for_piece()

    def _wait_for_piece(self) -> None:
        game = self._game
        while not game.in_hand and (wait := game.next_change()):
            game.advance(wait)
        self._mask = bytearray(self._action_count)
        for action in () if game.end else self._allowed_actions():
            self._mask[action] = 1

    def _rows(self, stack: tuple[str, ...]) -> list[str]:
        """All the rows that are observed, from the top down."""
        well = self._well
        return ["." * well.width] * (well.rows - len(stack)) + list(stack[well.rows - 1 :: -1])

    def _observation(self) -> Observation:
        well, game = self._well, self._game
        if game.changes != self._looked_at:  # most keys change nothing but the falling piece
            self._looked_at = game.changes
            position = game.position()
            cells = "".join(self._rows(position.rows)).encode("ascii", "replace")
            board = np.frombuffer(cells.translate(well.cell_numbers), np.uint8)
            queue = [self._numbers[letter] for letter in position.queue[: well.queue_length]]
            self._board = board.reshape(well.rows, well.width)
            self._queue = np.array(queue + [0] * (well.queue_length - len(queue)), np.uint8)
            self._hold = np.array([self._numbers.get(position.hold, 0)], np.uint8)
        falling = np.zeros((well.rows, well.width), np.uint8)
        for x, y, letter in well.falling_cells(game):
            if y < well.rows:
                falling[well.rows - 1 - y, x] = well.cell_numbers[min(ord(letter), 255)]
        return {
            "board": self._board.copy(),
            "falling": falling,
            "queue": self._queue.copy(),
            "hold": self._hold.copy(),
        }

    def _info(self) -> Info:
        mask = np.array(self._mask, np.int8)
        return {"action_mask": mask, "pieces": self._game.pieces, "score": self._game.score}


class MovesEnvironment(Environment):
    """A step places a piece. An action that is masked out drops it where it is."""

    def _count_actions(self) -> int:
        return self._well.move_count

    def _allowed_actions(self) -> list[int]:
        self._moves: dict[int, Move] = self._well.moves(self._match)
        return list(self._moves)

    def _act(self, action: int) -> None:
        well, game = self._well, self._game
        pieces = game.pieces
        if action in self._moves:
            well.steer(game, self._moves[action])
        while game.pieces == pieces and not game.end:
            key = well.bot.drop_key(game)
            if key is not None:
                game.apply(ButtonInput(key))
            if game.pieces == pieces:
                game.advance(1)  # under some rules, only time locks a piece


class KeysEnvironment(Environment):
    """A step taps a key, or none for action 0, and then a tenth of a second passes."""

    def _count_actions(self) -> int:
        return 1 + len(self._well.keys)

    def _allowed_actions(self) -> list[int]:
        well, game = self._well, self._game
        return [0] + [action for action, key in enumerate(well.keys, 1) if well.allows(game, key)]

    def _act(self, action: int) -> None:
        if action:
            self._game.apply(ButtonInput(self._well.keys[action - 1]))
        self._game.advance(TICKS_A_KEY)
