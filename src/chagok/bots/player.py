"""A bot in a seat: it looks, thinks, and presses keys at its level's pace."""

from collections.abc import Callable, Generator
from typing import TYPE_CHECKING

from chagok.bots.game_bot import GameBot, Level, Move, Situation
from chagok.bots.games import bot_for
from chagok.core.game import Game
from chagok.core.inputs import Button, ButtonInput
from chagok.core.prng import BOTS, Prng
from chagok.core.problem import Problem
from chagok.core.ticks import SECOND
from chagok.match.match import Match
from chagok.match.setup import ENGINE_LEVEL

if TYPE_CHECKING:
    from chagok.bots.engine.client import Engine

# While it chooses, a bot yields None between slices of work, or a number of ticks to wait.
Thinking = Generator[int | None, None, list[Move]]
MoveChooser = Callable[[Situation], Thinking]
_Steps = Generator[int | Button | None, None, None]

OPENING_PIECES = 3
HELD_KEY_TICKS = 2  # soft drop is held, not tapped
MOST_KEYS = 200  # for one piece, after which it is left to fall
# The time that a search may take depends on how far the piece can fall, within these limits.
LEAST_THOUGHT, MOST_THOUGHT = SECOND // 4, SECOND
QUICK_LEVEL = 2  # whose search takes next to no time


class BotForfeit(Problem):
    """A bot cannot go on, and loses the match."""


class BotPlayer:
    """Call `step` whenever the match's tick has reached `wake`, and press any key that it gives.

    All that the bot does is one long generator, `_play`, so it reads from top to bottom. Each
    `yield` hands back control, with a key to press, a number of ticks to sleep, or None.
    """

    def __init__(
        self,
        match: Match,
        seat: int,
        chooser: MoveChooser | None = None,
        bot: GameBot | None = None,
        level: int = 0,
        engine: "Engine | None" = None,
    ) -> None:
        """With no chooser given, it chooses as its level does. With no level, it has its seat's.

        Level 11 needs the engine, and without one plays as level 10.
        """
        place = match.setup.seats[seat]
        self.seat = seat
        self.wake = 0  # the tick from which it has something to do
        self.forfeit: Problem | None = None
        self._match = match
        self._bot = bot or bot_for(place.rules.game)
        self._level_number = level or place.bot
        self._engine = engine if self._level_number == ENGINE_LEVEL else None
        self._mixed_games = len({each.rules.game for each in match.setup.seats}) > 1
        self._level = self._bot.level(self._level_number, self._mixed_games)
        self._search_level = self._level_number  # lower, on a machine that is short of time
        self._last_thought = 0  # the ticks that its last search took
        self._choose = chooser or self._choose_by_level
        self._random = Prng(place.seed, BOTS + seat)
        self._steps = self._play()

    def step(self) -> ButtonInput | None:
        """One slice of thought, or one key."""
        doing = next(self._steps)
        if isinstance(doing, Button):
            return ButtonInput(doing)
        if doing:
            self.wake = self._match.tick + doing
        return None

    def _play(self) -> _Steps:
        match = self._match
        while True:
            game = match.games[self.seat]
            if game.end or match.winners is not None:
                yield SECOND
            elif not game.in_hand:
                yield game.next_change()
            elif self.forfeit:
                yield Button.RETIRE
            else:
                try:
                    yield from self._turn(game)
                except BotForfeit as forfeit:
                    self.forfeit = forfeit

    def _turn(self, game: Game) -> _Steps:
        match, level, piece = self._match, self._level, game.pieces
        # It takes from 75% to 125% of its level's time to think.
        ready_at = match.tick + level.think * (75 + self._random.below(51)) // 100
        moves = yield from self._choose(self._bot.see(match, self.seat))
        yield max(0, ready_at - match.tick)
        for _ in range(MOST_KEYS):
            keys = None
            # Gravity goes on meanwhile, so the way is found again for every key.
            while moves and (keys := (yield from self._bot.keys(game, moves[0]))) is None:
                del moves[0]
            if game.pieces != piece or not game.in_hand or match.games[self.seat] is not game:
                return
            key = keys[0] if keys else self._bot.drop_key(game)
            yield key
            if game.pieces != piece:
                return
            yield min(level.key, HELD_KEY_TICKS) if key is Button.SOFT_DROP else level.key

    def _choose_by_level(self, situation: Situation) -> Thinking:
        moves = yield from self._rank_in_time(situation)
        # Rivals have the same pieces, and would mirror each other if they opened alike.
        opening = self._match.versus and self._match.games[self.seat].pieces < OPENING_PIECES
        slips = self._level.slips
        if moves and (opening or self._random.below(100) < slips):
            # The more often a level slips, the further it does.
            moves.insert(0, moves.pop(self._random.below(min(len(moves), 4 + slips // 6))))
        return moves

    def _rank_in_time(self, situation: Situation) -> Thinking:
        """The piece falls while the bot thinks. If time runs out, it takes a quick look instead.

        It then searches as the level below does, and climbs back while its searches finish early.
        """
        match, began = self._match, self._match.tick
        spare = self._bot.ticks_to_spare(match.games[self.seat])
        allowed = max(self._level.think, LEAST_THOUGHT, min(spare, MOST_THOUGHT))
        search: Thinking
        if self._engine:
            search = self._engine.rank(situation, allowed)
        else:
            search = self._bot.rank(situation, self._searching_as(self._search_level))
        try:
            while match.tick - began <= allowed:
                yield next(search)
        except StopIteration as finished:
            self._last_thought = match.tick - began
            if 3 * self._last_thought <= allowed:
                self._search_level = min(self._search_level + 1, self._level_number)
            moves: list[Move] = finished.value
            return moves
        except Problem as problem:  # the engine's process has ended
            raise BotForfeit("{cause}", cause=problem.phrase) from None
        self._last_thought = allowed
        self._search_level = max(1, self._search_level - 1)
        return (yield from self._bot.rank(situation, self._searching_as(QUICK_LEVEL)))

    def _searching_as(self, number: int) -> Level:
        """Our own level, with another's search, and the time that thinking really takes."""
        other = self._bot.level(min(number, self._level_number), self._mixed_games)
        think = max(self._level.think, self._last_thought)
        return self._level._replace(
            think=think, width=other.width, depth=other.depth, goal=other.goal
        )
