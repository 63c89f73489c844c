"""A room's players, as cards, and the words for any of its members."""

from chagok.match.setup import FULL_STRENGTH
from chagok.net.client import Client
from chagok.net.messages import MemberInfo, RoomView
from chagok.ui.app import App
from chagok.ui.characters import character_of
from chagok.ui.menus.entries import game_and_label, game_and_rules
from chagok.ui.scene.page import Card, CardRow, Cards, CardShape
from chagok.ui.scene.pictures import Hue, Icon
from chagok.ui.views.words import TEAMS, online_name

FEW = 4  # so many seats stand one above another, beside the menu; more go in rows, above it
SEVERAL = 8  # so many go two to a row. More are only buttons, four to a row
_TEAM_HUES = Hue.RED, Hue.TEAL, Hue.YELLOW, Hue.PURPLE


def players_in(room: RoomView) -> list[MemberInfo]:
    return [each for each in room.faces if not each.choice.watching]


def seat_cards(app: App, client: Client, room: RoomView) -> Cards:
    """One empty seat is shown, where there is room for it."""
    cards = [_card(app, client, player) for player in players_in(room)]
    empty = Card(app.say("Empty seat"), Icon("person"))
    if len(cards) <= FEW:
        cards += [empty] if len(cards) < FEW and not room.is_duel else []
        return Cards(tuple(CardRow(CardShape.WIDE, (card,)) for card in cards))
    across, shape = 2, CardShape.WIDE
    if len(cards) > SEVERAL:
        across, shape, cards = 4, CardShape.BUTTON, [_as_button(card) for card in cards]
    cards += [empty] * (-len(cards) % across)
    rows = [cards[first : first + across] for first in range(0, len(cards), across)]
    return Cards(tuple(CardRow(shape, tuple(row)) for row in rows))


def _card(app: App, client: Client, player: MemberInfo) -> Card:
    team = player.choice.team
    return Card(
        name_of(app, client, player),
        character_of(player.bot).face if player.bot else Icon("person"),
        facts_about(app, client, player),
        state_of(app, player),
        _TEAM_HUES[team - 1] if team else Hue.BLUE,
        ticked=player.choice.ready and not _is_away(player),
    )


def _as_button(card: Card) -> Card:
    """There is no room for words, so the icon says who is ready."""
    picture = Icon("tick") if card.ticked else Icon("person")
    return Card(
        card.title, picture, hue=Hue.GREEN if card.ticked and card.hue is Hue.BLUE else card.hue
    )


def _is_away(info: MemberInfo) -> bool:
    return info.away and not info.bot  # a bot is away only while its process starts


def name_of(app: App, client: Client, info: MemberInfo) -> str:
    name = online_name(info.name, info.bot, app.translate)
    return app.say("{name} (you)", name=name) if info.member == client.member else name


def state_of(app: App, info: MemberInfo) -> str:
    if _is_away(info):
        return app.say("away")
    if info.choice.watching:
        return app.say("spectator")
    return app.say("ready") if info.choice.ready else app.say("not ready")


def standing_of(app: App, info: MemberInfo) -> str:
    """Whether they are who their name says."""
    if info.bot or info.program:
        return app.say("A program, and not a person.")
    if info.claimed:
        return app.say("They have claimed this name, so nobody else can use it.")
    return app.say("A guest, who could be anybody.")


def facts_about(app: App, client: Client, info: MemberInfo) -> str:
    say, choice = app.say, info.choice
    own = client.room.arranged.own if client.room else None
    rules = game_and_label(app, own) if own else game_and_rules(app, choice.rules)
    facts = [] if choice.watching else [rules]
    if client.room and info.member == client.room.host:
        facts.append(say("host"))
    if choice.team and not choice.watching:
        facts.append(say("Team {team}", team=TEAMS[choice.team]))
    if info.strength != FULL_STRENGTH:  # first, since a narrow card cuts off the last
        facts.insert(0, say("sends {share}%", share=info.strength))
    if info.wins:
        facts.append(say("won {count}", count=info.wins))
    if info.program:
        facts.append(say("bot"))
    elif info.claimed:
        facts.append(say("claimed name"))
    if not (info.bot or info.away) and info.member in client.delays:
        facts.append(client.ping_of(info.member))
    return ", ".join(facts)
