"""A player's rating, and the wait for a ranked match."""

from math import floor

from chagok.core.ticks import SECOND, clock
from chagok.match.games import GAMES, RULE_SETS
from chagok.match.setup import BOT_LEVEL, FULL_STRENGTH, VERSUS_COUNTDOWN, versus_setup
from chagok.net.ladders import (
    FIRST_RATING,
    PROVISIONAL_MATCHES,
    RANKED_FIRST_TO,
    RANKED_RULES,
    is_provisional,
    rank_of,
    shown_rating,
)
from chagok.net.link import Address
from chagok.net.messages import Hello
from chagok.net.queue_messages import Waiting
from chagok.net.reasons import Refusal
from chagok.ui import online_routes, routes
from chagok.ui.app import App
from chagok.ui.menus.entries import bot_title, game_and_rules
from chagok.ui.menus.menu import Entry, chooser
from chagok.ui.scene.page import Card, CardRow, Cards, CardShape, Part, Text, Tone
from chagok.ui.scene.pictures import Hue, Icon
from chagok.ui.screens.online.connected import lost_line
from chagok.ui.screens.online.queue import QueueScreen, ask_to_claim

OFFER_BOT_SECONDS = 15
# A guess at which bot suits a rating: this one at first, and one level more for so many points.
FIRST_BOT, POINTS_A_LEVEL = 4, 120
_RANK_HUES = {
    "stone": Hue.GREY,
    "bronze": Hue.ORANGE,
    "silver": Hue.BLUE,
    "gold": Hue.YELLOW,
    "jade": Hue.GREEN,
    "diamond": Hue.TEAL,
}


class RankedScreen(QueueScreen):
    def __init__(self, app: App, address: Address, hello: Hello, looking: bool) -> None:
        rules = RANKED_RULES[RULE_SETS[hello.rules].game]
        super().__init__(app, address, hello._replace(want="ranked", rules=rules), looking)
        self._waiting: Waiting | None = None  # kept while a new connection is on its way
        self._rated_rules = rules  # what `_waiting` is about

    def advance(self) -> None:
        queue = self.queue
        if queue.waiting:
            self._note_rating(queue.waiting)
        if queue.paired:
            self.enter_room(queue.room_hello())
        elif isinstance(queue.fault, Refusal) and queue.fault.reason == "claim_first":
            if len(self.app.screens) == 1:
                self.give_up(queue.fault, was_in=False)
            else:
                self.app.pop()
                ask_to_claim(self.app, self.address, self.hello.name)
        elif queue.fault:
            self.give_up(queue.fault, was_in=self._waiting is not None)

    def _note_rating(self, waiting: Waiting) -> None:
        """Somebody who has left a match sees no results, and learns here what it cost them."""
        before, self._waiting = self._waiting, waiting
        is_same_game, self._rated_rules = self._rated_rules == self.hello.rules, self.hello.rules
        if before and is_same_game and waiting.played == before.played + 1:
            shown = shown_rating(waiting.rating, waiting.played)
            change = waiting.rating - before.rating
            self.app.notify(self.app.say("Rating: {rating}", rating=f"{shown} ({change:+})"))

    def needs_the_player(self) -> bool:
        """Somebody who is practising must also learn that they are no longer in the queue."""
        return super().needs_the_player() or bool(self.client and self.client.fault)

    def deadline(self) -> float | None:
        if self.needs_the_player():
            return self.app.now
        return self.looking_since + self._seconds + 1 if self.looking else None

    @property
    def _seconds(self) -> int:
        return floor(self.app.now - self.looking_since + 0.001)

    def way_back(self) -> online_routes.Ranked:
        return online_routes.Ranked(self.address, self.hello)

    def title(self) -> str:
        return self.app.say("Ranked")

    def heading(self) -> tuple[Part, ...]:
        say, waiting = self.app.say, self._waiting
        if not waiting:
            return (Text(say("Connecting to {address}", address=self.address.site), Tone.DIM),)
        others = say("Others waiting: {count}", count=waiting.others)
        status = Text(others, Tone.DIM)
        if self.looking:
            waited = clock(self._seconds * SECOND)
            status = Text(f"{say('Looking for an opponent...')}  {waited}   {others}", Tone.ACCENT)
        badge = Cards((CardRow(CardShape.LARGE, (self._badge(waiting),)),))
        return badge, lost_line(self.app, self.queue) or status

    def _badge(self, waiting: Waiting) -> Card:
        say, rating = self.app.say, shown_rating(waiting.rating, waiting.played)
        if rank := rank_of(waiting.rating, waiting.played):
            about = say("Ranked matches played: {count}", count=waiting.played)
            return Card(
                f"{say(rank.title)}  {rating}", Icon("cup"), about, hue=_RANK_HUES[rank.name]
            )
        left = PROVISIONAL_MATCHES - waiting.played
        about = say("Matches until you have a rank: {count}", count=left)
        return Card(f"{say('Provisional')}  {rating}", Icon("question"), about)

    def entries(self) -> list[Entry]:
        say = self.app.say
        about = say(
            "{rules}, first to {count}. Leaving a match is a loss.",
            rules=game_and_rules(self.app, self.hello.rules),
            count=RANKED_FIRST_TO,
        )
        label = say("Stop looking") if self.looking else say("Find an opponent")
        entries = [Entry(label, self.flip_looking, about=about), self._game_entry()]
        if self.looking:
            entries.append(self.practice_entry(self.hello.rules))
        if self.looking and self._seconds >= OFFER_BOT_SECONDS:
            label = say("Play {name} while you wait", name=bot_title(self.app, self._bot_level))
            about = say("A bot of about your strength. It is not rated, and you keep your place.")
            entries.append(Entry(label, self._play_bot, about=about))
        return entries

    def _game_entry(self) -> Entry:
        say, game = self.app.say, RULE_SETS[self.hello.rules].game
        about = say("You have a rating for each game.")
        games = list(RANKED_RULES)
        return chooser(say("Game"), games, game, self._choose, about, lambda n: say(GAMES[n].title))

    def _choose(self, game: str) -> None:
        self.hello = self.hello._replace(rules=RANKED_RULES[game])
        self.looking_since = self.app.now
        self.reconnect()

    @property
    def _bot_level(self) -> int:
        """Until a rating means something, the bot that the player last chose is a better guess."""
        waiting = self._waiting or Waiting(FIRST_RATING)
        level = FIRST_BOT if not is_provisional(waiting.played) else self.app.settings.bots.level
        level += round((waiting.rating - FIRST_RATING) / POINTS_A_LEVEL)
        return max(1, min(BOT_LEVEL.high, level))

    def _play_bot(self) -> None:
        rules = RULE_SETS[self.hello.rules]
        setup = versus_setup([rules, rules], self.app.random(), [FULL_STRENGTH] * 2)
        setup = setup._replace(first_to=RANKED_FIRST_TO, countdown=VERSUS_COUNTDOWN)
        self.app.open(routes.Play(setup.with_bots([0, self._bot_level])))
