"""A room's players, as cards."""

from chagok.net.client import Client
from chagok.net.messages import MemberInfo, RoomView
from chagok.ui.app import App
from chagok.ui.characters import character_of
from chagok.ui.menus.entries import game_and_rules
from chagok.ui.scene.page import Card, CardRow, Cards, CardShape
from chagok.ui.scene.pictures import Hue, Icon
from chagok.ui.views.words import TEAMS, online_name

FEW = 4  # so many seats stand one above another, beside the menu; more go two to a row, above it
_TEAM_HUES = Hue.RED, Hue.TEAL, Hue.YELLOW, Hue.PURPLE, Hue.ORANGE, Hue.GREEN, Hue.PINK, Hue.BLUE


def players_in(room: RoomView) -> list[MemberInfo]:
    return [each for each in room.faces if not each.choice.watching]


def seat_cards(app: App, client: Client, room: RoomView) -> Cards:
    """One empty seat is shown, where there is room for it."""
    cards = [_card(app, client, room, player) for player in players_in(room)]
    empty = Card(app.say("Empty seat"), Icon("person"))
    if len(cards) <= FEW:
        cards += [empty] if len(cards) < FEW else []
        return Cards(tuple(CardRow(CardShape.WIDE, (card,)) for card in cards))
    cards += [empty] * (len(cards) % 2)
    pairs = zip(cards[::2], cards[1::2], strict=True)
    return Cards(tuple(CardRow(CardShape.WIDE, pair) for pair in pairs))


def _card(app: App, client: Client, room: RoomView, player: MemberInfo) -> Card:
    say, choice, is_away = app.say, player.choice, player.away and not player.bot
    about = [game_and_rules(app, choice.rules)]
    if choice.team:
        about.append(say("Team {team}", team=TEAMS[choice.team]))
    if player.wins:
        about.append(say("won {count}", count=player.wins))
    if player.member == room.host:
        about.append(say("host"))
    if not (player.bot or player.away) and (ping := client.ping_of(player.member)):
        about.append(ping)
    state = say("ready") if choice.ready else say("not ready")
    name = online_name(player.name, player.bot, app.translate)
    return Card(
        say("{name} (you)", name=name) if player.member == client.member else name,
        character_of(player.bot).face if player.bot else Icon("person"),
        ", ".join(about),
        say("away") if is_away else state,
        _TEAM_HUES[choice.team - 1] if choice.team else Hue.BLUE,
        ticked=choice.ready and not is_away,
    )
