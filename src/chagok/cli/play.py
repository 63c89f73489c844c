"""`chagok play`: straight into a game."""

import argparse
from typing import TYPE_CHECKING

from chagok.cli.common import Context, refuse
from chagok.cli.launch import add_look_options, add_window_option, launch, make_app
from chagok.cli.mode_options import MODE_OPTIONS, add_mode_options, chosen_mode
from chagok.core.problem import N_, Phrase, Problem, Translate
from chagok.core.schema import OneOf, WholeNumber
from chagok.match import setup as setups
from chagok.match.games import DEFAULT_GAME, GAMES, Rules, resized
from chagok.match.setup import Seat, Setup
from chagok.modes.catalogue import MODES, modes_for
from chagok.modes.mode import Mode
from chagok.storage.rule_file import rules_for
from chagok.ui import routes
from chagok.ui.app import App, Route
from chagok.ui.scene.page import Tone

if TYPE_CHECKING:
    from chagok.bots.program import Command

EXAMPLE = (
    "chagok play blocks --mode sprint --goal 20 --rules league\n"
    "  chagok play chains --vs bot:5\n"
    "  chagok play blocks --mode practice --from v115@vhCRQJUmBKpB"
)
_GAME_OPTIONS = tuple(option.name for game in GAMES.values() for option in game.options)
_MATCH_OPTIONS = ("vs_game", "vs_rules", "first_to", "handicap")
_RULE_OPTIONS = (
    "rules",
    "seed",
    "width",
    "height",
    *_GAME_OPTIONS,
    "no_hard_drop",
    "start",
    "page",
)


def configure(parser: argparse.ArgumentParser, say: Translate) -> None:
    modes = "; ".join(f"{game}: {', '.join(offered)}" for game, offered in MODES.items())
    add = parser.add_argument
    add("game", metavar="|".join(GAMES), nargs="?", default=DEFAULT_GAME, help=say("the game"))
    add_mode_options(parser, say, modes)
    add("--rules", metavar="NAME|FILE", help=say("a rule set, or a file from `chagok rules`"))
    add("--seed", metavar="N", help=say("the same seed deals the same pieces"))
    add("--level", metavar="N", help=say("the starting level, or a puzzle's number"))
    add("--width", metavar="N", help=say("columns in the well"))
    add("--height", metavar="N", help=say("rows in the well"))
    for game in GAMES.values():
        for option in game.options:
            add(*option.flags, dest=option.name, metavar="N", help=say(option.help))
    add("--no-hard-drop", action="store_true", default=None, help=say("turn it off for everyone"))
    add("--no-countdown", action="store_true", help=say("start at once"))
    add("--from", dest="start", metavar="POSITION", help=say("a fumen, a link or a text file"))
    add("--page", metavar="N", help=say("start from this page of a fumen"))
    add(
        "--vs",
        metavar="local|bot[:1-11]|py:FILE|tbp:COMMAND",
        action="append",
        help=say("a second player at this keyboard, or up to three bots, as in bot:2,5,8"),
    )
    add("--bot", metavar="1-11|py:FILE", help=say("watch a bot play in your place"))
    add("--pace", metavar="1-10", help=say("a bot's file plays as fast as this level"))
    add("--vs-game", metavar="|".join(GAMES), help=say("the opponents' game"))
    add("--vs-rules", metavar="NAME|FILE", help=say("the opponents' rules"))
    add("--first-to", metavar="N", help=say("rounds that win the match"))
    add("--handicap", metavar="A:B", help=say("per cent of their attacks that you and they send"))
    add_look_options(parser, say)
    add_window_option(parser, say)


def run(context: Context, options: argparse.Namespace) -> int:
    app = make_app(context, options, options.window)
    route = _first_route(app, options)
    if not (isinstance(route, routes.Play) and route.commands):
        return launch(context, app, route)
    from chagok.cli.bot_files import outside_bots

    with outside_bots(context, route.commands.values()) as outside:
        app.host = app.host._replace(programs=outside.start)
        return launch(context, app, route)


def _first_route(app: App, options: argparse.Namespace) -> Route:
    game = OneOf(*GAMES).read(options.game, "play")
    seed = app.random() if options.seed is None else int(setups.SEED.read(options.seed, "--seed"))
    commands: dict[int, Command] = {}
    if options.vs is not None:
        setup, commands = _match(game, seed, options)
    else:
        refuse(options, _MATCH_OPTIONS, N_("this is for a match; add --vs"))
        rules = rules_for(game, options.rules)
        modes = modes_for(rules)
        mode = chosen_mode(options, modes, next(iter(modes.values())))
        if not mode.bots_can_play:
            refuse(options, ("bot", "pace"), N_("this mode is for people"))
        if mode.task_parameter:
            return _task(game, mode, options)
        setup = _solo(rules, mode, seed, options)
        if options.bot is not None or options.pace is not None:
            from chagok.cli.opponents import paced, read_bot, seated

            setup, commands = seated(setup, paced([read_bot(options.bot)], options))
        setup = setup._replace(chosen_seed=options.seed is not None)
    _refuse_other_games_options(setup, options)
    if any(seat.bot == setups.ENGINE_LEVEL for seat in setup.seats):
        from chagok.bots.engine.support import rules_for_engine
        from chagok.cli.engine import require_engine

        require_engine(rules_for_engine(setup))
    if options.no_countdown:
        setup = setup._replace(countdown=0)
    # Practice has no gravity, unless a level says how much.
    route = routes.Play(
        setup,
        same_seed=options.seed is not None,
        commands=commands,
        gravity=options.level is not None,
    )
    if options.start is None:
        refuse(options, ("page",), N_("this is for a position; add --from"))
        return route
    from chagok.cli.position import from_position
    from chagok.ui.linked_puzzle import puzzle_in
    from chagok.ui.views.words import ROOM_MADE

    route = from_position(route, options.start, options.page)
    position, comment, _ = route.pages[route.page]
    if route.setup.seats[0].start.rows != position.rows:
        app.notify(app.say(ROOM_MADE))
    elif comment and not setup.mode.can_undo:  # the practice room shows comments by itself
        app.notify(comment, Tone.PLAIN)
    # Whoever asks for a match, a bot or a mode with a goal of its own wants only the position.
    if options.vs is None and setup.people and (options.mode is None or setup.mode.can_undo):
        return puzzle_in(app, route.pasted) or route
    return route


def _solo(rules: Rules, mode: Mode, seed: int, options: argparse.Namespace) -> Setup:
    rules = _changed(rules, options)
    level = rules.starting_levels[0] if options.level is None else options.level
    seat = Seat(rules, seed, int(setups.allowed_levels(rules).read(level, "--level")))
    return setups.solo_setup(mode, seat)


def _match(game: str, seed: int, options: argparse.Namespace) -> "tuple[Setup, dict[int, Command]]":
    from chagok.cli.opponents import paced, read_bot, read_opponents, seated

    opponents = read_opponents(options.vs)
    refuse(options, (*MODE_OPTIONS, "level"), N_("this is for a game played alone"))
    if not opponents[0].bot:
        refuse(options, ("bot",), N_("local is for two people and no more"))
    other = game if options.vs_game is None else OneOf(*GAMES).read(options.vs_game, "--vs-game")
    ours = _rules(game, options.rules, options)
    if other == game:
        theirs = _rules(other, options.vs_rules or options.rules, options)
    else:
        theirs = _rules(other, options.vs_rules or None, options, sized=False)
    shares = (options.handicap or "100:100").replace("%", "").split(":")
    if len(shares) != 2:
        raise Problem("give two percentages, such as 100:50").at("--handicap")
    our_share, their_share = (int(setups.STRENGTH.read(share, "--handicap")) for share in shares)
    first_to = int(setups.FIRST_TO.read(options.first_to or 1, "--first-to"))
    count = len(opponents)
    setup = setups.versus_setup(
        [ours] + [theirs] * count, seed, [our_share] + [their_share] * count
    )
    setup = setup._replace(first_to=first_to, countdown=setups.VERSUS_COUNTDOWN)
    return seated(setup, paced([read_bot(options.bot), *opponents], options))


def _task(game: str, mode: Mode, options: argparse.Namespace) -> Route:
    """The puzzle with the number in --level, or else the list of them."""
    refuse(options, _RULE_OPTIONS, N_("a puzzle has its own rules and pairs"))
    if options.level is None:
        return routes.Puzzles(game)
    numbers = next(p.choices for p in mode.parameters if p.name == mode.task_parameter)
    number = int(WholeNumber(numbers[0], numbers[-1]).read(options.level, "--level"))
    return routes.Play(setups.task_setup(game, mode.with_values(**{mode.task_parameter: number})))


def _rules(game: str, wanted: str | None, options: argparse.Namespace, sized: bool = True) -> Rules:
    """A rule set, with the changes that the options ask for."""
    return _changed(rules_for(game, wanted), options, sized)


def _changed(rules: Rules, options: argparse.Namespace, sized: bool = True) -> Rules:
    game = rules.game
    if sized:
        rules = resized(rules, options.width, options.height)
    for option in GAMES[game].options:
        if (typed := getattr(options, option.name)) is not None:
            rules = option.set_in(rules, option.allowed(rules).read(typed, option.flags[0]))
    if options.no_hard_drop:
        rules = GAMES[game].without_hard_drop(rules)
    return rules


def _refuse_other_games_options(setup: Setup, options: argparse.Namespace) -> None:
    played = {seat.rules.game for seat in setup.seats}
    for game in GAMES.values():
        for option in game.options:
            if game.name not in played and getattr(options, option.name) is not None:
                raise Problem("this is for {game}", game=Phrase(game.title)).at(option.flags[0])
