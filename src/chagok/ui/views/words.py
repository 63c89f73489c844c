"""What things are called on screen, and how numbers are written there."""

from chagok.core.game import End
from chagok.core.problem import N_, Phrase, Problem, Translate
from chagok.core.ticks import SECOND
from chagok.match.games import GAMES, RULE_SETS, game_of
from chagok.match.setup import Setup
from chagok.modes.mode import Ending, Mode
from chagok.ui.characters import character_of

TEAMS = "-ABCDEFGH"  # by number; 0 is no team
ROOM_MADE = N_("Some cells at the top were removed, to make room for the first piece.")
DIFFERS = N_("This game differs from its file's totals: some of it is not as it was played.")
_GAME_OVER = N_("GAME OVER")
_ENDINGS = {
    End.GOAL: Ending(N_("FINISHED!"), N_("You reached the goal."), good=True),
    End.TIME_UP: Ending(N_("TIME!"), N_("The time ran out."), good=True),
    End.RETIRED: Ending(N_("WELL PLAYED"), N_("You ended the game."), good=True),
    End.BLOCK_OUT: Ending(_GAME_OVER, N_("Block out: a new piece had no room."), good=False),
    End.LOCK_OUT: Ending(_GAME_OVER, N_("Lock out: a piece locked above the well."), good=False),
    End.GARBAGE_OUT: Ending(_GAME_OVER, N_("Garbage pushed the stack over the top."), good=False),
    End.TOP_OUT: Ending(_GAME_OVER, N_("The stack reached the top."), good=False),
    End.KNOCK_OUT: Ending(_GAME_OVER, N_("Won by a knock-out."), good=True),
    End.DRAW: Ending(_GAME_OVER, N_("Both wells topped out on the same tick."), good=False),
}


def ending_of(mode: Mode, end: End) -> Ending:
    return mode.ending(end) or _ENDINGS[end]


def rules_title(label: str, say: Translate) -> str:
    """What players call the rules that have this label, such as "Tsu, Colours 5" for `tsu 5c`."""
    name, *changes = label.split(" ")
    edited, name = name.endswith("*"), name.removesuffix("*")
    if name not in RULE_SETS:  # it is from a rule file, whose author has named it
        return label
    game = game_of(RULE_SETS[name])
    words = [say(game.rule_titles[name])] + ([say("edited")] if edited else [])
    for change in changes:
        option = next((each for each in game.options if change.endswith(each.suffix)), None)
        words.append(
            f"{say(option.title)} {change.removesuffix(option.suffix)}" if option else change
        )
    return ", ".join(words)


def unusual_rules(label: str, say: Translate) -> str:
    """Like `rules_title`, but empty for a game's default rules, which go without saying."""
    is_default = any(label == game.default_rules.name for game in GAMES.values())
    return "" if is_default else rules_title(label, say)


def describe(setup: Setup, say: Translate) -> str:
    """A game in a few words, such as "Blocks Sprint" or "Chains against Nabi"."""
    if setup.mode.imported:
        return _describe_imported(setup, say)
    titles = dict.fromkeys(say(game_of(seat.rules).title) for seat in setup.seats)
    game, bots = " / ".join(titles), [seat for seat, each in enumerate(setup.seats) if each.bot]
    if len(setup.seats) == 1:
        title = Phrase(game_of(setup.seats[0].rules).title)
        return setup.mode.game_title(title, unusual_rules(setup.rules_label, say)).render(say)
    if setup.mode.first_to_goal_wins:
        return say("{game} race").format(game=game)
    if setup.online:
        return say("{game} online").format(game=game)
    if not setup.people:
        return say("{game} between bots").format(game=game)
    if len(bots) == 1:
        return say("{game} against {name}").format(game=game, name=player_name(setup, bots[0], say))
    if bots:
        return say("{game} against {count} bots").format(game=game, count=len(bots))
    return say("{game} for two").format(game=game)


def _describe_imported(setup: Setup, say: Translate) -> str:
    """The names come last, since a narrow list cuts off the end."""
    title = say("TETR.IO round {number}").format(number=setup.mode.values["round"])
    if len(setup.seats) == 1:
        title = say("TETR.IO {mode}").format(mode=setup.mode.caption().render(say))
    if setup.mode.values["differs"]:
        title = say("{name} (differs)").format(name=title)
    seats = range(len(setup.seats))
    return f"{title}: {', '.join(_own_name(setup, seat, say) for seat in seats)}"


def online_name(name: str, bot: int, say: Translate) -> str:
    """A server calls its bots "Bot 3", "Bot 3b" and so on. Here they have their own names."""
    if not (bot and name.startswith(f"Bot {bot}")):
        return name
    letter = name.removeprefix(f"Bot {bot}").upper()
    return f"{say(character_of(bot).name)} {letter}".strip()


def player_name(setup: Setup, seat: int, say: Translate) -> str:
    """An imported game that is not what was played says so wherever its player is named.

    The mark comes first, since a narrow well cuts off the end of its caption.
    """
    name = _own_name(setup, seat, say)
    return say("(differs) {name}").format(name=name) if setup.mode.differs(seat) else name


def _own_name(setup: Setup, seat: int, say: Translate) -> str:
    place = setup.seats[seat]
    if place.name:
        return online_name(place.name, place.bot, say)
    if place.bot:
        twins = [
            n for n, other in enumerate(setup.seats) if other.bot == place.bot and not other.name
        ]
        name = say(character_of(place.bot).name)
        return f"{name} {'ABCDEFGHIJKLMNOP'[twins.index(seat)]}" if len(twins) > 1 else name
    return say("You") if len(setup.people) == 1 else say("Player {number}").format(number=seat + 1)


def winners_of(names: list[str], say: Translate) -> str:
    if len(names) > 1:
        return say("{names} win!").format(names=", ".join(names))
    return say("{name} wins!").format(name=names[0]) if names else say("DRAW")


def forfeit_of(name: str, cause: Problem) -> Problem:
    return Problem("{name} forfeits: {cause}", name=name, cause=cause.phrase)


def per_second(count: int, ticks: int) -> str:
    return f"{count * SECOND / max(ticks, SECOND):.2f}"


def per_minute(count: int, ticks: int) -> str:
    return f"{count * 60 * SECOND / max(ticks, SECOND):.1f}"


def signed_seconds(ticks: int) -> str:
    return f"{ticks / SECOND:+.2f}"


def day_and_time(iso: str) -> str:
    return iso[:16].replace("T", " ")
