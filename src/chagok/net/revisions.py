"""Which rules a room plays by, when its members run different releases of Chagok.

A client's hello gives the newest revision of the rules that it knows (see `core/rules.py`), and
it knows every earlier one too. It cannot play, or even read, anything newer. So:

- A room's revision is the newest that all its players and its host know.
- Players may choose only the rule sets that the room's revision has. A quick match turns nobody
  away for that: it gives them their game's default set instead.
- A room of revision 1 has eight seats, and no races.
- Nobody is let in who could not read what the room would send them.
- A host's own rules need clients that read version 2 of the rule file, whatever their revision.
- Other spectators have no say. One who can no longer follow the room is told why, and removed.
"""

from collections.abc import Iterable

from chagok.core.rules import FIRST_REVISION, NEWEST_REVISION
from chagok.match.games import DEFAULT_RULES, RULE_SETS, game_of, rule_sets_in
from chagok.match.setup import FIRST_REVISION_SEATS, MAX_SEATS
from chagok.net.host_rules import MOST_SEATS
from chagok.net.member import Member
from chagok.net.messages import RoomOptions
from chagok.net.reasons import Refusal


def shared_revision(members: Iterable[Member]) -> int:
    """The newest revision that all these members know, and the server too."""
    return min([NEWEST_REVISION, *(member.revision for member in members)])


def require_rule_set(name: str, revision: int) -> None:
    """Raise a `Refusal` unless this rule set can be chosen in a room of this revision."""
    if name not in rule_sets_in(revision):
        raise Refusal("older_player", name)


def require_options(options: RoomOptions, revision: int) -> None:
    """The same, for all that a host can choose."""
    if not has_mode(revision, options.mode):
        raise Refusal("older_player", options.mode)
    if options.rules != "any":
        require_rule_set(options.rules, revision)


def has_mode(revision: int, mode: str) -> bool:
    return mode == "versus" or revision > FIRST_REVISION


def seats_in(revision: int, options: RoomOptions | None = None) -> int:
    if options and options.own:
        return MOST_SEATS
    return FIRST_REVISION_SEATS if revision == FIRST_REVISION else MAX_SEATS


def nearest_rule_set(name: str, revision: int) -> str:
    """This rule set if the revision has it, or else a default one, of the same game if possible."""
    same_game = game_of(RULE_SETS[name]).default_rules.name
    return next(each for each in (name, same_game, DEFAULT_RULES) if each in rule_sets_in(revision))


def can_follow(revision: int, players: list[Member], mode: str, match_revision: int | None) -> bool:
    """Whether a client of this revision can read these players' choices, and any match."""
    if match_revision is not None and match_revision > revision:
        return False
    if len(players) > seats_in(revision) or not has_mode(revision, mode):
        return False
    known = rule_sets_in(revision)
    return all(player.info.choice.rules in known for player in players)
