"""Everything that is settled before a match starts. A replay's header is one of these."""

from collections.abc import Sequence
from typing import NamedTuple

from chagok.core.exchange import Exchange
from chagok.core.inputs import Handling
from chagok.core.position import Position
from chagok.core.prng import MAX_SEED
from chagok.core.rules import NEWEST_REVISION
from chagok.core.schema import PlayerName, WholeNumber
from chagok.match.games import GAMES, Rules, game_of, rules_label
from chagok.modes.catalogue import VERSUS
from chagok.modes.mode import Mode

MAX_SEATS = 16
FIRST_REVISION_SEATS = 8  # the first release can read no match with more
USUAL_BOT, MOST_BOTS = 3, 3
FULL_STRENGTH = 100
VERSUS_COUNTDOWN = VERSUS.countdown

# What a player may ask for.
SEED = WholeNumber(0, MAX_SEED)
STRENGTH = WholeNumber(10, 400)
FIRST_TO = WholeNumber(1, 99)
BOT_LEVEL = WholeNumber(1, 10)  # the levels that every host and every server has
ENGINE_LEVEL = 11
ANY_BOT_LEVEL = WholeNumber(1, ENGINE_LEVEL)
NAME = PlayerName(16)


class Seat(NamedTuple):
    """One player and their well."""

    rules: Rules
    seed: int
    level: int
    handling: Handling = Handling()
    start: Position = Position()
    name: str = ""
    strength: int = FULL_STRENGTH  # per cent of their attacks that this player sends
    team: int = 0  # 0 for none
    bot: int = 0  # its level; 0 for a person


class Setup(NamedTuple):
    mode: Mode
    seats: tuple[Seat, ...]
    countdown: int = 0  # ticks
    scored: bool = True
    first_to: int = 1  # the rounds that win a match
    exchange: Exchange = Exchange()
    online: bool = False  # if so, attacks come as inputs, from a server
    revision: int = NEWEST_REVISION  # of the rules; see core/rules.py
    chosen_seed: bool = False  # by the player, who may know the pieces, so it is ranked apart

    @property
    def people(self) -> list[int]:
        """The seats that no bot has."""
        return [number for number, seat in enumerate(self.seats) if not seat.bot]

    @property
    def rules_label(self) -> str:
        """The name of the first seat's rules, showing any change to them."""
        return rules_label(self.seats[0].rules, self.revision)

    def with_bots(self, levels: Sequence[int]) -> "Setup":
        """A level for each seat, or 0 for a person. What a bot plays is never scored."""
        seats = (seat._replace(bot=level) for seat, level in zip(self.seats, levels, strict=True))
        return self._replace(seats=tuple(seats), scored=self.scored and not any(levels))

    def renewed(self) -> "Setup":
        """For a new game like this one, which is played under today's rules."""
        if self.revision == NEWEST_REVISION:
            return self
        seats = []
        for seat in self.seats:
            rules = game_of(seat.rules).corrected(seat.rules, seat.rules.name, self.revision)
            seats.append(seat._replace(rules=rules))
        return self._replace(seats=tuple(seats), exchange=Exchange(), revision=NEWEST_REVISION)

    def reseeded(self, seed: int) -> "Setup":
        return self._replace(seats=tuple(seat._replace(seed=seed) for seat in self.seats))


def solo_setup(mode: Mode, seat: Seat) -> Setup:
    return Setup(mode, (seat,), mode.countdown, mode.scored)


def task_setup(game: str, mode: Mode) -> Setup:
    """For a mode that brings its own well and pieces, such as a puzzle."""
    rules = GAMES[game].default_rules
    return solo_setup(mode, Seat(rules, 0, rules.starting_levels[0], start=mode.own_position()))


def versus_setup(
    rules: Sequence[Rules], seed: int, strengths: Sequence[int], hard_drop: bool = True
) -> Setup:
    """One seed for all, so that players of the same game get the same pieces."""
    seats = []
    for each, strength in zip(rules, strengths, strict=True):
        played = each if hard_drop else game_of(each).without_hard_drop(each)
        seats.append(Seat(played, seed, played.starting_levels[0], strength=strength))
    return Setup(VERSUS, tuple(seats))


def allowed_levels(rules: Rules) -> WholeNumber:
    return WholeNumber(rules.starting_levels[0], rules.starting_levels[-1])
