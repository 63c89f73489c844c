"""`chagok join`"""

import argparse
import os
import threading
from time import perf_counter

from chagok.cli.common import Context, complain, print_json, print_text, refuse_with
from chagok.cli.launch import add_look_options, add_window_option, launch, make_app
from chagok.core.problem import MachineProblem, Problem, Translate
from chagok.core.schema import OneOf
from chagok.hosts.computer import ComputerDevice
from chagok.hosts.headless import run_bot
from chagok.hosts.websocket import WebSocketLink
from chagok.match.games import GAMES, RULE_SETS
from chagok.match.setup import BOT_LEVEL, NAME
from chagok.net.bot_client import BotClient
from chagok.net.client import Client
from chagok.net.link import Address, read_address
from chagok.net.live_match import LiveMatch
from chagok.net.messages import CODE, Hello
from chagok.net.reasons import Refusal
from chagok.replay.report import report
from chagok.storage.disk import DiskStore
from chagok.ui import online_routes
from chagok.ui.screens.online.connected import usual_hello
from chagok.ui.views.words import forfeit_of, winners_of

EXAMPLE = "chagok join http://127.0.0.1:7460 --room FRIDAY --name Mina --game chains"


def configure(parser: argparse.ArgumentParser, say: Translate) -> None:
    add = parser.add_argument
    add("url", metavar="URL", help=say("the server's address, or a room's link"))
    add("--room", metavar="CODE", help=say("enter this room, and make it if there is none"))
    add("--name", help=say("what the others call you"))
    add("--game", metavar="|".join(GAMES), help=say("what you play"))
    add("--rules", metavar="NAME", help=say("a built-in rule set"))
    add("--watch", action="store_true", help=say("watch the room's matches"))
    add("--bot", metavar="1-10", help=say("let a bot of this level play one match"))
    add("--headless", action="store_true", help=say("show nothing but the result"))
    add("--json", action="store_true", help=say("print the result as JSON"))
    add_look_options(parser, say)
    add_window_option(parser, say)


def run(context: Context, options: argparse.Namespace) -> int:
    try:
        address = read_address(options.url)
    except Problem as problem:
        raise problem.at(options.url[:60] or "URL") from None
    level = 0 if options.bot is None else int(BOT_LEVEL.read(options.bot, "--bot"))
    hello = _hello(options, address, f"Bot {level}" if level else context.settings.name)
    if level or options.headless or options.json:
        _check_for_no_screen(options, level)
        return _without_a_screen(context, address, hello, level, options.json)
    app = make_app(context, options, options.window)
    if not (options.game or options.rules):
        hello = hello._replace(rules=usual_hello(app).rules)
    hello = hello._replace(undecided=bool(hello.room))
    route = (
        online_routes.Room(address, hello) if hello.room else online_routes.Lobby(address, hello)
    )
    return launch(context, app, route)


def _check_for_no_screen(options: argparse.Namespace, bot: int) -> None:
    if bot:
        refuse_with("--bot", options, "window", "watch")
        return
    refuse_with("--headless", options, "window")
    if not options.watch:
        raise Problem("this needs --bot or --watch").at("--json" if options.json else "--headless")


def _hello(options: argparse.Namespace, address: Address, usual_name: str) -> Hello:
    room = CODE.read(address.room if options.room is None else options.room, "--room")
    if not room and (options.room is not None or options.watch):
        raise Problem("missing").at("--room")
    name = usual_name if options.name is None else NAME.read(options.name, "--name")
    game = GAMES[OneOf(*GAMES).read(options.game, "--game")] if options.game is not None else None
    rules = game.default_rules.name if game else Hello().rules
    if options.rules is not None:
        rules = OneOf(*(game.rule_sets if game else RULE_SETS)).read(options.rules, "--rules")
    return Hello(
        "join" if room else "quick", room, make=True, name=name, rules=rules, watching=options.watch
    )


def _without_a_screen(
    context: Context, address: Address, hello: Hello, level: int, as_json: bool
) -> int:
    # A bot has a secret of its own, so that it can never play under its owner's account.
    device = ComputerDevice(context.folders.device_key_file, bot=hello.name if level else None)
    hello = hello._replace(secret=device.secret_for(address.site), program=bool(level))
    woken = threading.Event()
    client = Client(lambda url: WebSocketLink(url, woken.set), address, hello, perf_counter())

    def result() -> LiveMatch | None:
        live = client.live
        return live if live and live.finished and (live.seat is not None or not level) else None

    try:
        run_bot(BotClient(client, level), woken, lambda: bool(result()))
        live, fault = result(), client.fault
    finally:
        client.close()
    for refusal in client.refusals:
        if isinstance(refusal, Refusal) and refusal.reason == "all_guests":
            complain(refusal, context.say)
    if not live:
        raise MachineProblem("{reason}", reason=fault.phrase if fault else "")
    _print(context, live, client.room.code if client.room else "", as_json)
    return 0


def _print(context: Context, live: LiveMatch, room: str, as_json: bool) -> None:
    match, replay = live.replay.match, _keep(context, live)
    names = [seat.name for seat in match.setup.seats]
    if as_json:
        winner = names[match.winners[0]] if match.winners else None
        print_json({"room": room, "winner": winner} | report(match) | {"replay": replay}, None)
        return
    for seat, cause in live.forfeits.items():
        print_text(forfeit_of(names[seat], cause).phrase.render(context.say))
    print_text(winners_of([names[seat] for seat in match.winners or ()], context.say))


def _keep(context: Context, live: LiveMatch) -> str | None:
    """The replay's path, unless it could not be kept."""
    store, game_id = DiskStore(context.folders), os.urandom(4).hex()
    try:
        store.append(game_id, live.start.setup, live.replay.data())
        name, _ = store.finish(game_id, None)
        return os.path.join(context.folders.replays, name)
    except Problem as problem:
        complain(problem, context.say)
        return None
