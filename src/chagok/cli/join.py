"""`chagok join`"""

import argparse
import sys

from chagok.bots.file_bot import FileBot
from chagok.bots.program import BotFile
from chagok.cli.bot_files import outside_bots
from chagok.cli.common import Context, refuse_with
from chagok.cli.engine import engine_for
from chagok.cli.join_headless import HeadlessPlayer
from chagok.cli.launch import add_look_options, add_window_option, launch, make_app
from chagok.cli.opponents import paced, read_bot
from chagok.core.problem import N_, Problem, Translate
from chagok.core.schema import OneOf
from chagok.match.games import DEFAULT_RULES, GAMES, RULE_SETS, Rules, game_of
from chagok.match.setup import ENGINE_LEVEL, NAME
from chagok.net.host_rules import check_host_rules
from chagok.net.ladders import RANKED_RULES
from chagok.net.link import Address, read_address
from chagok.net.messages import CODE, Hello
from chagok.storage.rule_file import load_rules, rules_for
from chagok.ui import online_routes
from chagok.ui.app import Route
from chagok.ui.screens.online.connected import usual_hello

EXAMPLE = "chagok join http://127.0.0.1:7460 --room FRIDAY --name Mina --game chains"


def configure(parser: argparse.ArgumentParser, say: Translate) -> None:
    add = parser.add_argument
    add("url", metavar="URL", help=say("the server's address, or a room's link"))
    add("--room", metavar="CODE", help=say("enter this room, and make it if there is none"))
    add("--ranked", action="store_true", help=say("play a ranked match"))
    add("--event", metavar="CODE", help=say("take part in this club night"))
    add("--name", help=say("what the others call you"))
    add("--game", metavar="|".join(GAMES), help=say("what you play"))
    add("--rules", metavar="NAME|FILE", help=say("a rule set, or a rule file for a room you open"))
    add("--watch", action="store_true", help=say("watch the room's matches"))
    add("--bot", metavar="1-11|py:FILE", help=say("let a bot play one match"))
    add("--pace", metavar="1-10", help=say("a bot's file plays as fast as this level"))
    add("--headless", action="store_true", help=say("show nothing but the result"))
    add("--json", action="store_true", help=say("print the result as JSON"))
    add_look_options(parser, say)
    add_window_option(parser, say)


def run(context: Context, options: argparse.Namespace) -> int:
    try:
        address = read_address(options.url)
    except Problem as problem:
        raise problem.at(options.url[:60] or "URL") from None
    level, command = paced([read_bot(options.bot)], options)[0]
    file = command if isinstance(command, BotFile) else None
    if file and options.name is None:
        options.name = file.name
    address = _with_event(options, address)
    hello = _hello(options, address, f"Bot {level}" if level else context.settings.name)
    wanted = _wanted_rules(options)
    own_rules = None if wanted == RULE_SETS.get(wanted.name) else wanted
    if own_rules:
        _check_for_a_room(options, hello, own_rules)
    hello = hello._replace(rules=(game_of(wanted).default_rules if own_rules else wanted).name)
    if level or options.headless or options.json:
        _check_for_no_screen(options, level, address)
        # The room may fix other rules than the hello's, so the engine prepares both games.
        rules = [wanted, *(game.default_rules for game in GAMES.values())]
        with (
            outside_bots(context, [command]) as outside,
            engine_for(rules if level == ENGINE_LEVEL else [], context.say, True) as engine,
        ):
            file_bot = FileBot(outside.start(file)) if file else None
            is_watched = bool(sys.stderr) and sys.stderr.isatty()
            shows_news = is_watched and not (options.headless or options.json)
            player = HeadlessPlayer(
                context, address, hello, level, options.json, engine, file_bot, shows_news
            )
            if address.event:
                return player.play_event()
            return player.play_ranked() if options.ranked else player.play_in_room()
    app = make_app(context, options, options.window)
    if not (options.game or options.rules):
        hello = hello._replace(rules=usual_hello(app).rules)
    return launch(context, app, _first_screen(options, address, hello, own_rules))


def _first_screen(
    options: argparse.Namespace, address: Address, hello: Hello, own_rules: Rules | None
) -> Route:
    if options.ranked:
        return online_routes.Ranked(address, hello, looking=True)
    if address.event:
        return online_routes.Event(address, hello, looking=not options.watch)
    if hello.room:
        return online_routes.Room(address, hello._replace(undecided=True), own_rules=own_rules)
    return online_routes.Lobby(address, hello)


def _with_event(options: argparse.Namespace, address: Address) -> Address:
    """The address with the club night that is meant, if any. Options that clash are refused."""
    event = CODE.read(address.event if options.event is None else options.event, "--event")
    if options.event is not None and not event:
        raise Problem("missing").at("--event")
    if event:
        refuse_with("--event", options, "ranked", "room", "game", "rules")
    elif options.ranked:
        refuse_with("--ranked", options, "room", "watch")
        if address.room:
            raise Problem("cannot be used with {option}", option="--room").at("--ranked")
        if options.rules is not None:
            OneOf(*RANKED_RULES.values()).read(options.rules, "--rules")
    if (event or options.ranked) and options.bot is not None and options.name is None:
        raise Problem("a bot needs a name of its own, to keep its results under").at("--name")
    return address._replace(event=event, room="" if event else address.room)


def _check_for_no_screen(options: argparse.Namespace, bot: int, address: Address) -> None:
    if bot:
        refuse_with("--bot", options, "window", "watch")
        return
    refuse_with("--headless", options, "window")
    if address.event or options.ranked:
        raise Problem("missing").at("--bot")
    if not options.watch:
        raise Problem("this needs --bot or --watch").at("--json" if options.json else "--headless")


def _hello(options: argparse.Namespace, address: Address, usual_name: str) -> Hello:
    room = CODE.read(address.room if options.room is None else options.room, "--room")
    if not (room or address.event) and (options.room is not None or options.watch):
        raise Problem("missing").at("--room")
    name = usual_name if options.name is None else NAME.read(options.name, "--name")
    return Hello("join" if room else "quick", room, make=True, name=name, watching=options.watch)


def _wanted_rules(options: argparse.Namespace) -> Rules:
    game = None if options.game is None else OneOf(*GAMES).read(options.game, "--game")
    try:
        if game:
            return rules_for(game, options.rules)
        return load_rules(DEFAULT_RULES if options.rules is None else options.rules)
    except Problem as problem:
        raise problem.at("--rules") from None


def _check_for_a_room(options: argparse.Namespace, hello: Hello, rules: Rules) -> None:
    """A file's rules reach the others only from a room's host, who is a person with a seat."""
    if hello.watching or options.bot is not None:
        reason = N_("a rule file is for a room's host, and a bot or a spectator cannot be that")
        raise Problem(reason).at("--rules")
    if not hello.room:
        raise Problem("a rule file is for a room that you open; add --room CODE").at("--rules")
    try:
        check_host_rules(rules)
    except Problem as problem:
        raise problem.at(options.rules) from None
