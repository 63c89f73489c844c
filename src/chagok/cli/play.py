"""`chagok play`: straight into a game."""

import argparse

from chagok.chains.rules import ChainsRules
from chagok.cli.common import Context, refuse
from chagok.cli.launch import add_look_options, add_window_option, launch, make_app
from chagok.core import schema
from chagok.core.game import PRACTICE
from chagok.core.problem import N_, Problem, Translate
from chagok.core.schema import OneOf, WholeNumber
from chagok.match import setup as setups
from chagok.match.games import GAMES, Rules, resized, without_hard_drop
from chagok.match.setup import Seat, Setup
from chagok.storage.rule_file import rules_for
from chagok.ui.app import App, Screen
from chagok.ui.screens.play.play import PlayScreen

EXAMPLE = (
    "chagok play blocks --mode sprint --rules league\n"
    "  chagok play chains --vs bot:5\n"
    "  chagok play blocks --mode practice --from v115@vhCRQJUmBKpB"
)
_MATCH_OPTIONS = ("vs_game", "vs_rules", "first_to", "handicap")
_RULE_OPTIONS = ("rules", "seed", "width", "height", "colours", "no_hard_drop", "start", "page")


def configure(parser: argparse.ArgumentParser, say: Translate) -> None:
    modes = "; ".join(f"{game}: {', '.join(kind.modes)}" for game, kind in GAMES.items())
    add = parser.add_argument
    add("game", metavar="|".join(GAMES), nargs="?", default="blocks", help=say("the game"))
    add("--mode", metavar="NAME", help=modes)
    add("--rules", metavar="NAME|FILE", help=say("a rule set, or a file from `chagok rules`"))
    add("--seed", metavar="N", help=say("the same seed deals the same pieces"))
    add("--level", metavar="N", help=say("the starting level, or a puzzle's number"))
    add("--width", metavar="N", help=say("columns in the well"))
    add("--height", metavar="N", help=say("rows in the well"))
    add("--colours", "--colors", metavar="N", help=say("3 to 5 colours, in Chains"))
    add("--no-hard-drop", action="store_true", default=None, help=say("turn it off for everyone"))
    add("--no-countdown", action="store_true", help=say("start at once"))
    add("--from", dest="start", metavar="POSITION", help=say("a fumen, a link or a text file"))
    add("--page", metavar="N", help=say("start from this page of a fumen"))
    add(
        "--vs",
        metavar="local|bot[:1-10]|tbp:COMMAND",
        action="append",
        help=say("a second player at this keyboard, or up to three bots, as in bot:2,5,8"),
    )
    add("--bot", metavar="1-10", help=say("watch a bot play in your place"))
    add("--vs-game", metavar="|".join(GAMES), help=say("the opponents' game"))
    add("--vs-rules", metavar="NAME|FILE", help=say("the opponents' rules"))
    add("--first-to", metavar="N", help=say("rounds that win the match"))
    add("--handicap", metavar="A:B", help=say("per cent of their attacks that you and they send"))
    add_look_options(parser, say)
    add_window_option(parser, say)


def run(context: Context, options: argparse.Namespace) -> int:
    app = make_app(context, options, options.window)
    return launch(context, app, _first_screen(app, options))


def _first_screen(app: App, options: argparse.Namespace) -> Screen:
    game = OneOf(*GAMES).read(options.game, "play")
    seed = app.random() if options.seed is None else int(setups.SEED.read(options.seed, "--seed"))
    bot = 0 if options.bot is None else int(setups.BOT_LEVEL.read(options.bot, "--bot"))
    commands: dict[int, str] = {}
    if options.vs is not None:
        setup, commands = _match(game, seed, bot, options)
    else:
        refuse(options, _MATCH_OPTIONS, N_("this is for a match; add --vs"))
        modes = GAMES[game].modes
        mode = OneOf(*modes).read(
            next(iter(modes)) if options.mode is None else options.mode, "--mode"
        )
        if modes[mode].puzzle or modes[mode].practice:
            refuse(options, ("bot",), N_("this mode is for people"))
        if modes[mode].puzzle:
            return _puzzle(app, options)
        setup = _solo(game, mode, seed, options).with_bots([bot])
    if options.colours is not None and all(seat.rules.game != "chains" for seat in setup.seats):
        raise Problem("this is for Chains").at("--colours")
    if options.no_countdown:
        setup = setup._replace(countdown=0)
    if options.start is None:
        refuse(options, ("page",), N_("this is for a position; add --from"))
    if options.start is None and setup.mode != PRACTICE.name:
        return PlayScreen.begin(app, setup, options.seed is not None, commands)
    from chagok.cli.prepared import prepared_game

    return prepared_game(app, setup, commands, options)


def _solo(game: str, mode: str, seed: int, options: argparse.Namespace) -> Setup:
    rules = _rules(game, options.rules, options)
    level = rules.starting_levels[0] if options.level is None else options.level
    seat = Seat(rules, seed, int(setups.level_kind(rules).read(level, "--level")))
    return setups.solo_setup(mode, seat)


def _match(
    game: str, seed: int, bot: int, options: argparse.Namespace
) -> tuple[Setup, dict[int, str]]:
    from chagok.cli.opponents import read_opponents, seated

    opponents = read_opponents(options.vs)
    refuse(options, ("mode", "level"), N_("this is for a game played alone"))
    if not opponents[0].bot:
        refuse(options, ("bot",), N_("local is for two people and no more"))
    other = game if options.vs_game is None else OneOf(*GAMES).read(options.vs_game, "--vs-game")
    theirs = options.vs_rules or (options.rules if other == game else None)
    rules = (
        _rules(game, options.rules, options),
        *[_rules(other, theirs, options, sized=other == game)] * len(opponents),
    )
    shares = (options.handicap or "100:100").replace("%", "").split(":")
    if len(shares) != 2:
        raise Problem("give two percentages, such as 100:50").at("--handicap")
    ours, others = (int(setups.STRENGTH.read(share, "--handicap")) for share in shares)
    first_to = int(setups.FIRST_TO.read(options.first_to or 1, "--first-to"))
    setup = setups.versus_setup(rules, seed, [ours, *[others] * len(opponents)])
    setup = setup._replace(first_to=first_to, countdown=setups.VERSUS_COUNTDOWN)
    return seated(setup, bot, opponents)


def _puzzle(app: App, options: argparse.Namespace) -> Screen:
    from chagok.chains.puzzles import PUZZLES
    from chagok.ui.screens.start.puzzles import PuzzlesScreen

    refuse(options, _RULE_OPTIONS, N_("a puzzle has its own rules and pairs"))
    if options.level is None:
        return PuzzlesScreen(app)
    number = int(WholeNumber(1, len(PUZZLES)).read(options.level, "--level"))
    return PlayScreen.begin(app, setups.puzzle_setup(number))


def _rules(game: str, wanted: str | None, options: argparse.Namespace, sized: bool = True) -> Rules:
    rules = rules_for(game, wanted)
    if sized:
        rules = resized(rules, options.width, options.height)
    if options.colours is not None and isinstance(rules, ChainsRules):
        colours = schema.kind_of(rules.pairs, "colours").read(options.colours, "--colours")
        rules = rules.with_pairs(colours=colours)
    return without_hard_drop(rules) if options.no_hard_drop else rules
