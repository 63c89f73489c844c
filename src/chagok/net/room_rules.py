"""What a room's options let its players choose, and the match that they make.

Clients use this too, so that they offer only what the server will allow.
"""

from chagok.core.exchange import exchange_in
from chagok.match.games import GAMES, RULE_SETS, game_of, rule_sets_in
from chagok.match.setup import VERSUS_COUNTDOWN, Setup, versus_setup
from chagok.modes.catalogue import RACE, VERSUS
from chagok.net.messages import MemberInfo, RoomOptions
from chagok.net.older_text import ANY_TEXT_REVISION, older_name


def allowed_rules(wanted: str, options: RoomOptions, quick: bool = False) -> str:
    """The rule set that a player gets, in this room, when they ask for that one."""
    rules = RULE_SETS[wanted]
    usual = game_of(rules).default_rules
    if quick:  # nobody has agreed to an odd well, and a narrow one makes long combos easy
        return wanted if rules.size == usual.size else str(usual.name)
    if options.rules != "any":
        return options.rules
    if options.game not in ("any", rules.game):
        return str(GAMES[options.game].default_rules.name)
    return wanted


def made_consistent(options: RoomOptions, hosts_rules: str) -> RoomOptions:
    """A race is fair only under one rule set, and a rule set is of one game."""
    if options.own:
        options = options._replace(rules=game_of(options.own).default_rules.name)
    if options.mode == RACE.name:
        options = options._replace(rules=allowed_rules(hosts_rules, options))
    if options.rules != "any":
        options = options._replace(game=RULE_SETS[options.rules].game)
    return options


def online_setup(
    players: list[MemberInfo], options: RoomOptions, seed: int, revision: int
) -> Setup:
    """The set-up of a room's next match."""
    # Everybody gets the same replay, and the oldest client must be able to open it.
    if revision < ANY_TEXT_REVISION:
        players = [info._replace(name=older_name(info.name, info.member)) for info in players]
    rules = [options.own or rule_sets_in(revision)[info.choice.rules] for info in players]
    setup = versus_setup(rules, seed, [info.strength for info in players])
    seats = [
        seat._replace(name=info.name, team=info.choice.team, bot=info.bot)
        for seat, info in zip(setup.seats, players, strict=True)
    ]
    return setup._replace(
        mode=RACE if options.mode == RACE.name else VERSUS,
        seats=tuple(seats),
        countdown=VERSUS_COUNTDOWN,
        scored=False,
        first_to=options.first_to,
        exchange=exchange_in(revision),
        online=True,
        revision=revision,
    )
