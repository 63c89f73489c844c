"""The queue for a ranked match, as one client finds it."""

from functools import partial

from chagok.match.games import RULE_SETS
from chagok.net.connection import Receiver, Sender
from chagok.net.identity import Identity
from chagok.net.ladders import RANKED_FIRST_TO, RANKED_RULES, ladder_of
from chagok.net.messages import Hello
from chagok.net.pairing import Terms, Ticket
from chagok.net.queue_messages import Waiting
from chagok.net.reasons import Refusal
from chagok.server.database.threads import Database, DatabaseDown
from chagok.server.matchmaking.matchmaker import Matchmaker
from chagok.server.matchmaking.waiters import Waiter, Waiters
from chagok.server.results.queries import standing_of, standings_of


class RankedQueue:
    def __init__(self, database: Database, matchmaker: Matchmaker, waiters: Waiters) -> None:
        self._database = database
        self._matchmaker = matchmaker
        self._waiters = waiters
        self._waiting: dict[Waiter, tuple[Terms, Waiting]] = {}

    async def admit(self, sender: Sender, hello: Hello, who: Identity) -> Receiver:
        """Put a player in the queue, or raise a `Refusal`. One who is `watching` only looks."""
        game = RULE_SETS[hello.rules].game
        terms = Terms(RANKED_RULES[game], RANKED_FIRST_TO, ladder_of(game, hello.program))
        query = partial(standing_of, player=who.player, ladder=terms.ladder)
        standing = await self._database.read(query)
        if not who.player:  # asked second, since everybody is a guest while the database is down
            raise Refusal("claim_first")
        waiter, rating = Waiter(sender, hello, who), standing.skill.rating
        if not hello.watching:
            waiter.ticket = Ticket(who.player, terms, rating, waited=0)
        self._waiters.add(waiter)
        self._waiting[waiter] = terms, Waiting(rating, standing.played)
        waiter.tell(Waiting(rating, standing.played))
        return waiter.connection

    async def follow_ratings(self) -> None:
        """Call this every second or so. A player can be back here before their match is stored."""
        if not (players := [waiter.player for waiter in self._waiting]):
            return
        try:
            standings = await self._database.read(partial(standings_of, wanted=players))
        except DatabaseDown:
            return
        for waiter, (terms, waiting) in self._waiting.items():
            standing = standings.get((waiter.player, terms.ladder))
            if standing and standing.played > waiting.played:
                rating = standing.skill.rating
                self._waiting[waiter] = terms, Waiting(rating, standing.played)
                if waiter.ticket:
                    waiter.ticket = waiter.ticket._replace(rating=rating)

    def report(self) -> None:
        """Tell each of them how many others are waiting."""
        for waiter, (terms, waiting) in list(self._waiting.items()):
            if waiter.connection.is_open:
                others = self._matchmaker.counts[terms] - bool(waiter.ticket)
                waiter.tell(waiting._replace(others=max(0, others)))
            else:
                del self._waiting[waiter]
