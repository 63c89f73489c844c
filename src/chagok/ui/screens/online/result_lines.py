"""The line under a match's results: who wants another and who has left, or the new rating."""

from chagok.core.problem import sentence
from chagok.net.client import Client
from chagok.net.ladders import rank_of, shown_rating
from chagok.net.live_match import LiveMatch
from chagok.ui.app import App
from chagok.ui.scene.page import Text, Tone
from chagok.ui.screens.online.seat_cards import players_in
from chagok.ui.views.words import online_name, player_name

MOST_NAMED = 3


def rematch_line(app: App, client: Client, live: LiveMatch) -> Text | None:
    if client.fault:
        return Text(sentence(app.explain(client.fault)), Tone.BAD)
    if not client.room or client.room.playing:
        return None
    others = [each for each in players_in(client.room) if each.member != client.member]
    wanting, awaited = [], []
    for each in others:
        name = online_name(each.name, each.bot, app.translate)
        if not each.choice.ready or each.away:
            awaited.append(name)
        elif not each.bot:  # one of the server's bots is always ready
            wanting.append(name)
    gone = [
        player_name(live.start.setup, seat, app.translate)
        for seat, member in enumerate(live.start.members)
        if not client.info_of(member)
    ]
    news = []
    if wanting:
        news.append(app.say("Ready for a rematch: {names}.", names=_listed(wanting)))
    if awaited and client.me.choice.ready:
        news.append(app.say("Waiting for {name}.", name=_listed(awaited)))
    if gone:
        news.append(app.say("Gone from the room: {names}.", names=_listed(gone)))
    return Text("  ".join(news), Tone.GOOD if wanting else Tone.ACCENT) if news else None


def rating_line(app: App, live: LiveMatch) -> Text | None:
    if live.seat is None:
        return None
    changes = live.on_server.ratings if live.on_server else ()
    change = next((each for each in changes if each.seat == live.seat), None)
    if not change:
        return Text(
            app.say("Your rating will change once the server has stored the match."), Tone.DIM
        )
    gain = change.after - change.before
    rating = f"{shown_rating(change.after, change.played)} ({gain:+})"
    line = app.say("Rating: {rating}", rating=rating)
    if rank := rank_of(change.after, change.played):
        line += f"   {app.say(rank.title)}"
    return Text(line, Tone.GOOD if gain > 0 else Tone.ACCENT)


def _listed(names: list[str]) -> str:
    more = f" +{len(names) - MOST_NAMED}" if len(names) > MOST_NAMED else ""
    return ", ".join(names[:MOST_NAMED]) + more
