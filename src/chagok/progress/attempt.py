"""One game, finished or not, as the history remembers it."""

from typing import NamedTuple

from chagok.core.game import End
from chagok.core.position import Position
from chagok.match.games import RULE_SETS, rules_label
from chagok.match.match import Match
from chagok.match.ranking import Score, score_of
from chagok.match.setup import Seat, Setup
from chagok.modes.lines import Sprint
from chagok.modes.mode import Mode
from chagok.progress.daily import challenge_day, is_in_time


class Attempt(NamedTuple):
    played: str  # in local time, as in 2027-01-31T18:05:00. The store fills it in
    game: str
    mode: str  # with its parameters, as `Mode.as_word` gives it
    rules: str  # their name
    end: str  # empty if it was restarted or left
    ticks: int
    pieces: int
    score: int
    lines: int
    attack: int
    longest_chain: int
    # Which graphs it belongs in
    for_speed: bool
    for_attack: bool
    for_sprint: bool = False
    seat: int = 0  # the player's, in its replay
    # What it achieved
    won: bool = False
    bots_beaten: tuple[int, ...] = ()  # their levels
    daily: str = ""  # the day whose challenge it completed
    # These come later, once its replay has been played again.
    keys: int = 0
    judged: int = 0  # the pieces whose finesse could be judged
    faults: int = 0

    @property
    def day(self) -> str:
        return self.played[:10]

    def played_at(self, played: str) -> "Attempt":
        """Anybody can type in another day's seed, but that does not complete its challenge."""
        in_time = self.daily and is_in_time(self.daily, played[:10])
        return self._replace(played=played, daily=self.daily if in_time else "")


def counts(setup: Setup) -> bool:
    """Whether a game belongs in the history.

    A game that was taken over from a replay does not, since its first part is there already.
    """
    if not setup.people or not setup.mode.in_history:
        return False
    if len(setup.seats) > 1:
        return not setup.chosen_seed  # which, in a match, means that it was taken over
    return setup.scored or not setup.mode.scored


def attempt_of(match: Match, seat: int | None = None) -> Attempt | None:
    """None if the game does not count. With no seat given, it is that of the first person."""
    setup = match.setup
    if not counts(setup):
        return None
    if score := score_of(match):
        return attempt_from_score(score)
    seat = setup.people[0] if seat is None else seat
    totals, rules = match.totals(seat), setup.seats[seat].rules
    if not (match.end or totals["pieces"]):  # nothing has been tried yet
        return None
    label, end = rules_label(rules, setup.revision), match.end.value if match.end else ""
    won = bool(match.end) and seat in (match.winners or ())
    attempt = _attempt(rules.game, setup.mode, label, end, totals)
    return attempt._replace(seat=seat, won=won, bots_beaten=bots_beaten(match))


def attempt_from_score(score: Score) -> Attempt:
    """It has no time until `played_at` gives it one."""
    totals = score.statistics | {"ticks": score.ticks, "pieces": score.pieces, "score": score.score}
    table, mode = score.table, score.mode
    day = challenge_day(table)
    # Times can be compared only in a well of the usual size, and with pieces that are not known.
    is_usual = score.label in RULE_SETS and (table.seed is None or bool(day))
    return _attempt(table.game, mode, score.label, score.end, totals)._replace(
        for_sprint=mode == Sprint() and is_usual,
        daily="" if score.end == End.RETIRED.value else day,
    )


def blank_attempt(setup: Setup, seat: int) -> Attempt:
    """What the set-up alone tells of one."""
    rules, totals = setup.seats[seat].rules, dict.fromkeys(("ticks", "pieces", "score"), 0)
    label = rules_label(rules, setup.revision)
    return _attempt(rules.game, setup.mode, label, "", totals)._replace(seat=seat)


def _attempt(game: str, mode: Mode, rules: str, end: str, totals: dict[str, int]) -> Attempt:
    # Practice and puzzles have no gravity, and nobody plays them for speed.
    for_speed = not (mode.can_undo or mode.task_parameter)
    return Attempt(
        played="",
        game=game,
        mode=mode.as_word(),
        rules=rules,
        end=end,
        ticks=totals["ticks"],
        pieces=totals["pieces"],
        score=totals["score"],
        lines=totals.get("lines", 0),
        attack=totals.get("attack", 0),
        longest_chain=totals.get("max_chain", 0),
        for_speed=for_speed,
        for_attack=for_speed and (mode.attacks_matter or mode.takes_attacks),
    )


def bots_beaten(match: Match) -> tuple[int, ...]:
    """The levels of the bots that one person has beaten by themselves, on even terms."""
    setup = match.setup
    if setup.online or not counts(setup) or len(setup.people) != 1:
        return ()
    if not match.end or match.winners != setup.people:
        return ()
    own = setup.seats[setup.people[0]]
    bots = [seat for seat in setup.seats if seat.bot]
    if not all(_on_even_terms(own, bot, setup.revision) for bot in bots):
        return ()
    return tuple(sorted({bot.bot for bot in bots}))


def _on_even_terms(own: Seat, bot: Seat, revision: int) -> bool:
    is_outside_bot = bool(bot.name)
    built_in = all(rules_label(seat.rules, revision) in RULE_SETS for seat in (own, bot))
    return (
        not is_outside_bot
        and own.strength <= bot.strength
        and (own.rules == bot.rules or built_in)
        and own.start == Position()
    )
