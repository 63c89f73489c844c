"""Taking a desk to ranked play, or to a club night."""

from chagok.net.pairing import Terms
from chagok.net.queue_messages import EventInfo, EventRow, EventView, Paired, Waiting
from chagok.ui import online_routes
from chagok.ui.screens.online.connected import usual_hello

from helpers.simulated import SITE

RANKED, EVENT = Terms("league", 3, "blocks"), Terms("league", 1, event="FRIDAY")
NEWCOMER = Waiting(1500, 0)


def _as_mina(desk):
    desk.world.accounts["Mina"] = "Mina"
    return usual_hello(desk.app)._replace(secret="Mina")


def in_ranked(desk, waiting=NEWCOMER):
    desk.world.queue_greeting = [waiting]
    return desk.open().open(online_routes.Ranked(SITE, _as_mina(desk))).wait(0.5)


def event_view(ends_in=1500, playing=2):
    rows = [
        EventRow(
            n, f"Alexandria No {n}", 2 * (25 - n), 26, 25 - n, f"R{n // 2}" * (n <= 2 * playing)
        )
        for n in range(1, 25)
    ]
    rows[19] = rows[19]._replace(name="Mina")
    info = EventInfo("FRIDAY", "Friday night", "Mina", "league", 0, ends_in)
    return [EventView(info, len(rows), playing, tuple(rows)), rows[19]]


def at_event(desk, **view):
    desk.world.queue_greeting = event_view(**view)
    route = online_routes.Event(SITE._replace(event="FRIDAY"), _as_mina(desk))
    return desk.open().open(route).wait(0.5)


def paired_with_jo(desk, terms):
    """Until the first piece."""
    desk.world.arrange("Mina", "Jo", terms)
    desk.world.tell_queued(Paired("ROOM"))
    desk.others = [desk.world.join("", secret="Jo")]
    return desk.wait(5)
