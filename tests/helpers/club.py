"""A server's database as a small club might leave it, with real replays and awkward names."""

import random
import time
from functools import cache

from chagok.net.finished import FinishedMatch, FinishedSeat, Replayed
from chagok.net.limits import Limits
from chagok.net.messages import Hello
from chagok.replay.format import read_replay
from chagok.replay.playback import rerun
from chagok.replay.report import played_ticks
from chagok.server.accounts import queries
from chagok.server.accounts.identities import Origin
from chagok.server.database import engine
from chagok.server.events.queries import Event, join_event, open_event
from chagok.server.leaderboards.checks import Checked
from chagok.server.leaderboards.queries import day_at, make_key, store_run
from chagok.server.leaderboards.tickets import Ticket
from chagok.server.results.queries import Result, store_match

from helpers import SAMPLES
from helpers.results import opened

# Each account's secret is its name, and its number is its place here, from 1.
AWKWARD = "<b>Bo</b>&\"'", "../a/b?c#d", "x.csv", "100%2F", "=1+1;@x", "007", "שלום"
NAMES = "Mina", "Jo", "차곡차곡", "Alexandria Great", *AWKWARD, "Leaver", "Newcomer"
MINA, JO, LEAVER = 1, 2, NAMES.index("Leaver") + 1
RANKED_MATCHES = 60


@cache
def sample(name):
    """A replay, and the match that it ends with."""
    data = (SAMPLES / "replays" / f"{name}.chagok").read_bytes()
    match = rerun(read_replay(data))
    return Replayed(data, played_ticks(match), match.all_totals()), match


def caller_for(secret, now=0):
    return queries.Caller(Origin("").device(Hello(secret=secret)), "computer", secret, now)


def store_duel(db, id, winner, loser, ended_at, rules="league", forfeit="", **more):
    first_to = 1 if more.get("event") else 3
    seats = (
        FinishedSeat(winner, "", 0, 0, rules, first_to, True, ""),
        FinishedSeat(loser, "", 0, 0, rules, ended_at % first_to, False, forfeit),
    )
    kind = "event" if more.get("event") else "ranked"
    match = FinishedMatch(kind, "versus", first_to, seats, (), **more)
    replay, _ = sample(f"v1-versus-{rules}-{rules}")
    store_match(db, Result(id, ended_at, match), replay)


def _store_crowd(db, id, name, ended_at):
    """Mina has the first seat, and the rest are guests."""
    replay, match = sample(name)
    seats = tuple(
        FinishedSeat(
            *((0, f"Guest {at}") if at else (MINA, "")),
            *(0, seat.team, seat.rules.name, match.wins[at], at in match.winners, ""),
        )
        for at, seat in enumerate(match.setup.seats)
    )
    finished = FinishedMatch("room", match.setup.mode.name, match.setup.first_to, seats, ())
    store_match(db, Result(id, ended_at, finished), replay)


def _hold_event(db, id, title, starts_at, matches):
    open_event(db, Event(id, title, "", "league", starts_at, starts_at + 3600), MINA, starts_at)
    for player in range(1, 6):
        join_event(db, id, player, starts_at)
    for number in range(matches):
        winner = 1 + number % 6 // 3 + number % 6 // 5
        store_duel(db, f"{id}{number}", winner, 4 + number % 2, starts_at + number, event=id)


def store_score(db, board, player, cost, played_at):
    """Its run's code is the board's first letter and then the cost."""
    run = f"{board[0]}{cost}"
    ticket = Ticket(run, player, board, day_at(played_at), 0, played_at)
    result = Checked(cost, 90_000 - cost, cost, run)
    store_run(db, ticket, result, sample("v1-modern")[0].data)


def fill_club(url):
    now, chance = int(time.time()), random.Random(1)
    began = now - 90 * 86400
    with opened(url) as made, engine.writing(made) as db:
        for name in NAMES:
            queries.claim(db, caller_for(name, began), name, Limits())
        for number in range(RANKED_MATCHES):
            rival = 2 + number % (LEAVER - 1) if number % 3 else JO
            pair = (MINA, rival) if chance.random() < 0.65 else (rival, MINA)
            store_duel(db, f"M{number}", *pair, began + 86401 * number, ladder="blocks")
        store_duel(db, "CHAINS", 3, MINA, now - 9000, "tsu", ladder="chains")
        store_duel(db, "BOTS", 4, 5, now - 9000, ladder="blocks bots")
        _hold_event(db, "PAST", "Friday <i>night</i>", now - 8000, 12)
        _hold_event(db, "LIVE", "금요일 밤", now - 600, 3)
        store_duel(db, "FORFEIT", MINA, LEAVER, now - 500, forfeit="left", ladder="blocks")
        _store_crowd(db, "RACE", "v2-race-modern", now - 400)
        _store_crowd(db, "SIXTEEN", "v2-sixteen", now - 300)
        make_key(db)
        store_score(db, "sprint", JO, 1900, now - 40 * 86400)
        for player in range(1, LEAVER + 1):
            store_score(db, "sprint", player, 2000 + 77 * player, now)
        for board in "ultra", "attack", "daily-blocks":
            store_score(db, board, MINA, 3000, now)
        queries.forget_player(db, LEAVER)
