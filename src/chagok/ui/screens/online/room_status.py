"""The line that says what a room is waiting for, and how it is arranged."""

from chagok.core.rules import NEWEST_REVISION
from chagok.match.games import GAMES
from chagok.modes.catalogue import RACE
from chagok.net.client import Client
from chagok.net.messages import RoomView
from chagok.ui.app import App
from chagok.ui.menus.entries import game_and_label, game_and_rules
from chagok.ui.scene.page import Text, Tone
from chagok.ui.screens.online.seat_cards import players_in
from chagok.ui.views.words import online_name


def room_status(app: App, client: Client, room: RoomView) -> Text:
    news, facts = _news(app, room, bool(client.live)), ", ".join(_facts(app, client, room))
    return Text(f"{news}  ({facts})" if facts else news, Tone.DIM)


def _news(app: App, room: RoomView, has_played: bool) -> str:
    say, players = app.say, players_in(room)
    if room.playing:
        return say("A match is on.")
    if room.kind in ("ranked", "event"):
        return say("The match is over.") if has_played else say("You have an opponent!")
    if len(players) < 2:
        return say("The other player has left.") if room.is_duel else say("Waiting for players.")
    if len({each.choice.team or -each.member for each in players}) < 2:
        return say("Everyone is on one team.")
    late = [each for each in players if each.away or not each.choice.ready]
    if len(late) == 1:
        return say(
            "Waiting for {name}.", name=online_name(late[0].name, late[0].bot, app.translate)
        )
    return say("It starts when everyone is ready.")


def _facts(app: App, client: Client, room: RoomView) -> list[str]:
    say, options, facts = app.say, room.arranged, []
    if options.mode == RACE.name:
        facts.append(say(RACE.title))
    if options.own:
        facts.append(game_and_label(app, options.own))
    elif options.rules != "any":
        facts.append(game_and_rules(app, options.rules))
    elif options.game != "any":
        facts.append(say(GAMES[options.game].title))
    if not room.is_duel:
        facts.append(say("first to {count}", count=options.first_to))
        if options.entry == "nobody":
            facts.append(say("closed"))
        else:
            facts.append(say("listed") if options.listed else say("private"))
    if client.revision < NEWEST_REVISION:
        facts.append(say("older rules"))
    if room.spectators:
        facts.append(say("{count} watching", count=room.spectators))
    return facts
