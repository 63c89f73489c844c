"""What the rest of the program may ask about a kind of game.

Code that serves both games never tests which one it is dealing with. It asks the game's
`GameType` instead. `match/games.py` has the list of them.
"""

from abc import ABC, abstractmethod
from collections.abc import Mapping
from types import MappingProxyType
from typing import Any, Generic, NamedTuple, TypeVar

from chagok.core import schema
from chagok.core.exchange import Exchange
from chagok.core.game import Game, GameSetup
from chagok.core.position import Position, PositionPage
from chagok.core.rules import NEWEST_REVISION, as_in_revision, with_same_change

R = TypeVar("R", bound=NamedTuple)  # the game's own type of rule set


class RuleOption(NamedTuple):
    """A number in the rules that the menu and the command line let a player change."""

    table: str  # the part of the rules that it is in
    name: str  # its key there
    flags: tuple[str, ...]
    title: str  # in the menu
    about: str
    help: str  # in --help
    suffix: str  # in the rules' label, after the number: the c of "tsu 5c"

    def allowed(self, rules: Any) -> schema.Kind:
        return schema.kind_of(getattr(rules, self.table), self.name)

    def choices(self, rules: Any) -> range:
        return schema.span_of(getattr(rules, self.table), self.name)

    def value_in(self, rules: Any) -> int:
        return int(getattr(getattr(rules, self.table), self.name))

    def set_in(self, rules: Any, value: int) -> Any:
        """A copy of the rules with this value."""
        table = getattr(rules, self.table)._replace(**{self.name: value})
        return rules._replace(**{self.table: table})


class GameType(ABC, Generic[R]):
    """One kind of game, as matches, files and commands see it.

    A method imports what it needs when it is called, so that a launch loads only the game that
    is played.
    """

    name: str  # in commands and files
    title: str  # on screen
    about: str

    rule_sets: Mapping[str, R]  # the first is the default
    rule_titles: Mapping[str, str]  # what each is called on screen
    rule_notes: Mapping[str, str]  # a sentence about each
    main_rule_sets: tuple[str, ...]  # offered first for a match
    options: tuple[RuleOption, ...] = ()
    # For an earlier revision, the built-in sets that the next one changed, as they were before.
    # None stands for a set that did not exist yet.
    earlier_rule_sets: Mapping[int, Mapping[str, R | None]] = MappingProxyType({})

    fixed_handling: tuple[str, ...] = ()  # the parts of a player's handling that it ignores

    goals: tuple[str, ...]  # that a rule file's mode may have

    letters_a_piece: int
    filler: str  # the letter of what an opponent sends
    filler_aliases = ""  # what people also type for it
    hidden_rows: int  # that a position may have above the well
    well_word: str  # what errors and JSON call the well's cells
    link_word: str  # what errors call the links that its players share
    link_forms: tuple[str, ...]  # the names of the links that `write_links` may give

    attacks_everyone: bool  # if not, an attack goes to one opponent, whom the player chooses

    # Rules

    @property
    def default_rules(self) -> R:
        return next(iter(self.rule_sets.values()))

    def rule_set_in(self, revision: int, name: str) -> R | None:
        """A built-in rule set as that revision had it, or None if it had no such set."""
        rules = self.rule_sets.get(name)
        for earlier in sorted(self.earlier_rule_sets, reverse=True):  # undo each later change
            if earlier >= revision:
                rules = self.earlier_rule_sets[earlier].get(name, rules)
        if rules is None or revision == NEWEST_REVISION:
            return rules
        return as_in_revision(rules, revision)

    def corrected(self, rules: R, name: str, revision: int) -> R:
        """Rules of that revision, with the corrections that the set of this name has had since."""
        known = name if self.rule_set_in(revision, name) else next(iter(self.rule_sets))
        then = self.rule_set_in(revision, known)
        assert then is not None
        return with_same_change(rules, then, self.rule_sets[known])

    def uncorrected(self, rules: R, name: str, revision: int) -> R:
        """Rules of that revision, without the corrections that the set of this name had had."""
        forms = [sets.get(name) for _, sets in sorted(self.earlier_rule_sets.items())]
        first = next((form for form in forms if form is not None), None)
        then = self.rule_set_in(revision, name)
        if first is None or then is None:
            return rules
        return with_same_change(rules, then, as_in_revision(first, revision))

    def check_rules(self, rules: R) -> None:
        """Raise a Problem if keys that are each allowed do not go together."""
        return

    def narrowest_well(self, rules: R) -> int:
        """The fewest columns in which its pieces can appear."""
        return 1

    def without_looks(self, rules: R) -> R:
        """The rules without any colours of their own, which make no difference to a score."""
        return rules

    @abstractmethod
    def piece_letters(self, rules: R) -> str: ...

    @abstractmethod
    def without_hard_drop(self, rules: R) -> R: ...

    @abstractmethod
    def has_hold(self, rules: R) -> bool: ...

    @abstractmethod
    def start(self, rules: R, setup: GameSetup) -> Game:
        """A new game."""

    # Attacks on another kind of game. They travel as rows, at the match's rate of exchange.

    @abstractmethod
    def attack_to_rows(self, amount: int, exchange: Exchange) -> int: ...

    @abstractmethod
    def attack_from_rows(self, rows: int, exchange: Exchange) -> int: ...

    # Positions

    @abstractmethod
    def check_position(self, position: Position) -> None:
        """Raise a Problem if no game of this kind could be in this position."""

    def without_full_rows(self, position: Position) -> Position:
        """In a game where full rows clear, the position once they have."""
        return position

    def as_diagram(self, text: str, width: int) -> str:
        """Turn another program's drawing of a well into ours. Other text is left as it is."""
        return text

    def why_no_links(self, rules: R) -> str:
        """Why other programs' links cannot hold a position under these rules, if they cannot."""
        return ""

    @abstractmethod
    def has_link(self, text: str) -> bool:
        """Whether a pasted text holds one of the links that this game's players share."""

    @abstractmethod
    def read_link(self, text: str) -> tuple[int, list[PositionPage]]:
        """The width of the link's well, and its pages."""

    @abstractmethod
    def write_links(self, position: Position, rules: R) -> dict[str, str | None]:
        """A link in each form. None stands for a form that cannot hold the position."""
