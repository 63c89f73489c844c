"""What the engine's names are called on screen."""

from chagok.core.game import End
from chagok.core.problem import N_, Problem, Translate
from chagok.core.ticks import SECOND
from chagok.match.games import rules_label
from chagok.match.setup import Setup

GAME_NAMES = {"blocks": N_("Blocks"), "chains": N_("Chains")}
TEAMS = "-ABCDEFGH"

MODE_NAMES = {
    "marathon": N_("Marathon"),
    "sprint": N_("Sprint"),
    "ultra": N_("Ultra"),
    "dig": N_("Dig"),
    "zen": N_("Zen"),
    "endless": N_("Endless"),
    "attack": N_("Score attack"),
    "puzzle": N_("Puzzle"),
    "versus": N_("Versus"),
    "practice": N_("Practice"),
    "trial": N_("Trial"),
}
MODE_NOTES = {
    "marathon": N_("Clear 150 lines as the pieces fall faster."),
    "sprint": N_("Clear 40 lines as fast as you can."),
    "ultra": N_("Score all you can in two minutes."),
    "dig": N_("Race down through 100 rows of garbage."),
    "attack": N_("Score all you can in two minutes."),
    "puzzle": N_("Learn stairs, sandwiches and the GTR, a few pairs at a time."),
    "practice": N_("No gravity and no score. Undo, edit the well, and ask for hints."),
    "zen": N_("No clock, no speed-up and no game over."),
    "endless": N_("Last as long as you can as the pieces fall faster."),
}
RULES_NOTES = {
    "modern": N_("Today's standard: wall kicks, hold, ghost and T-spins."),
    "league": N_("As in ranked play: mirrored I kicks, and any piece can spin."),
    "console": N_("Heritage: a short well of squares. Space drops without locking."),
    "pocket": N_("Heritage: a tiny well, five wide. The level sets the speed."),
    "stages": N_("Heritage: your score raises the stage, and the stage the speed."),
    "desktop": N_("Heritage: flat colours on silver. Pieces turn anticlockwise."),
    "retro": N_("The 8-bit classic: no kicks, no hold, slow auto-shift."),
    "tsu": N_("The tournament rules: kicks, a hidden row and two previews."),
    "simple": N_("Heritage: a slow, plain game whose pairs turn in a box."),
}
LESSONS = {
    "basics": (
        N_("Basics"),
        N_(
            "Four of a colour pop, and clear grey nuisance beside them. What is above falls, and "
            "if that makes four again, it is a chain."
        ),
    ),
    "stairs": (
        N_("Stairs"),
        N_(
            "Stack three of a colour, and put its fourth on top of the column that pops before it. "
            "Each step then drops the next into place."
        ),
    ),
    "sandwich": (
        N_("Sandwich"),
        N_(
            "Put one colour both under and over the group that pops before it. When the filling "
            "goes, the two slices meet."
        ),
    ),
    "gtr": (
        "GTR",
        N_(
            "Make an L of three against the wall, with the next colour under it, beside it and in "
            "its crook. It fires from above, so a chain can turn the corner."
        ),
    ),
    "mixed": (
        N_("Long chains"),
        N_("Follow the chain from its trigger, and find where it breaks."),
    ),
}
ENDINGS = {
    End.GOAL: N_("You reached the goal."),
    End.TIME_UP: N_("The time ran out."),
    End.RETIRED: N_("You ended the game."),
    End.BLOCK_OUT: N_("Block out: a new piece had no room."),
    End.LOCK_OUT: N_("Lock out: a piece locked above the well."),
    End.GARBAGE_OUT: N_("Garbage pushed the stack over the top."),
    End.TOP_OUT: N_("The stack reached the top."),
    End.OUT_OF_PAIRS: N_("The pairs ran out before the chain was made."),
    End.KNOCK_OUT: N_("Won by a knock-out."),
    End.DRAW: N_("Both wells topped out on the same tick."),
}


def describe(setup: Setup, translate: Translate) -> str:
    """A game in a few words, such as "Blocks, Sprint, modern"."""
    rules = setup.seats[0].rules
    if len(setup.seats) > 1:
        games = dict.fromkeys(translate(GAME_NAMES[seat.rules.game]) for seat in setup.seats)
        kind = translate(N_("Bots") if len(setup.people) < 2 else MODE_NAMES[setup.mode])
        kind = translate(N_("Online")) if setup.online else kind
        return f"{kind}, {' / '.join(games)}"
    if setup.mode_for(setup.seats[0]).puzzle:
        return f"{translate(MODE_NAMES[setup.mode])} {setup.seats[0].level}"
    return game_title(rules.game, setup.mode, rules_label(rules), translate)


def player_name(setup: Setup, seat: int, say: Translate) -> str:
    place = setup.seats[seat]
    if place.name:
        return place.name
    if place.bot:
        twins = [
            n for n, other in enumerate(setup.seats) if other.bot == place.bot and not other.name
        ]
        letter = "abcdefgh"[twins.index(seat)] if len(twins) > 1 else ""
        return say("Bot {level}").format(level=f"{place.bot}{letter}")
    return say("You") if len(setup.people) == 1 else say("Player {number}").format(number=seat + 1)


def winners_of(names: list[str], say: Translate) -> str:
    if len(names) > 1:
        return say("{names} win!").format(names=", ".join(names))
    return say("{name} wins!").format(name=names[0]) if names else say("DRAW")


def forfeit_of(name: str, cause: Problem) -> Problem:
    return Problem("{name} forfeits: {cause}", name=name, cause=cause.phrase)


def game_title(game: str, mode: str, rules: str, translate: Translate) -> str:
    return f"{translate(GAME_NAMES[game])}, {translate(MODE_NAMES[mode])}, {rules}"


def per_second(count: int, ticks: int) -> str:
    return f"{count * SECOND / max(ticks, SECOND):.2f}"


def per_minute(count: int, ticks: int) -> str:
    return f"{count * 60 * SECOND / max(ticks, SECOND):.1f}"


def signed_seconds(ticks: int) -> str:
    return f"{ticks / SECOND:+.2f}"


def day_and_time(iso: str) -> str:
    return iso[:16].replace("T", " ")
