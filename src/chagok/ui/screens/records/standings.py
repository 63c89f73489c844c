"""A server's ladders, one at a time."""

from chagok.match.games import DEFAULT_GAME, GAMES, RULE_SETS
from chagok.net.ladders import PROVISIONAL_MATCHES, rank_of, shown_rating
from chagok.net.link import Address
from chagok.net.record_messages import STANDINGS_ROWS, Line, RecordsRequest, Standings
from chagok.ui import record_routes
from chagok.ui.app import App
from chagok.ui.input.keymap import MENU_KEYS
from chagok.ui.menus.menu import SIDEWAYS, way_out
from chagok.ui.scene.page import Page, Part, Table, Text, Tone
from chagok.ui.screens.records.asking import PagedScreen
from chagok.ui.views.records import ladder_title

LADDERS = [(game, bots) for bots in (False, True) for game in GAMES]


class StandingsScreen(PagedScreen):
    keys = MENU_KEYS.plus({"own_place": "m tab"})

    def __init__(self, app: App, address: Address) -> None:
        rules = RULE_SETS.get(app.settings.online.rules)
        game = rules.game if rules else DEFAULT_GAME
        super().__init__(app, address, RecordsRequest("standings", game))
        self._standings: Standings | None = None

    def take(self, answer: Standings) -> None:
        self._standings = answer
        self.page_has_come(len(answer.rows), answer.pages)

    def act(self, action: str) -> None:
        request, standings = self.request, self._standings
        if action in SIDEWAYS:
            at = LADDERS.index((request.game, request.bots)) + SIDEWAYS[action]
            game, bots = LADDERS[at % len(LADDERS)]
            self._standings = None
            self.turn_to(RecordsRequest("standings", game, bots))
        elif action == "back" or self.problem or not standings:
            super().act(action)
        elif action == "own_place" and standings.own.place:
            pages_before, row = divmod(standings.own.place - 1, STANDINGS_ROWS)
            self.turn_to(request._replace(page=pages_before + 1), row)
        elif action == "select" and standings.rows and not self.is_waiting:
            name = standings.rows[self.row].name
            self.app.open(record_routes.History(self.address, name, request.game))
        else:
            self.move(action)

    def scene(self) -> Page:
        app, say, standings = self.app, self.app.say, self._standings
        ladder = ladder_title(self.request.game, self.request.bots, app.translate)
        title = f"{say('Standings')}: {ladder}"
        hints = [self.hint(say("ladder"), "left", "right")]
        if self.problem or not standings:
            return self.waiting_page(title, *hints)
        parts: tuple[Part, ...] = (Text(say("Nobody has played a ranked match here yet.")),)
        if standings.rows:
            head = "#", say("Player"), say("Rating"), say("Badge"), say("Matches")
            table = Table(head, tuple(map(self._cells, standings.rows)), "><><>", self.row)
            parts = self._own_place(standings), table
            hints.append(self.hint(say("history"), "select"))
        if standings.own.place:
            hints.append(self.hint(say("your place"), "own_place"))
        return Page(title, parts, (*hints, *self.page_hints(), *way_out(self)), app.notice)

    def _cells(self, line: Line) -> tuple[str, ...]:
        rank = rank_of(line.rating, line.played)
        badge = self.app.say(rank.title) if rank else "-"
        rating = shown_rating(line.rating, line.played)
        return str(line.place), line.name, rating, badge, str(line.played)

    def _own_place(self, standings: Standings) -> Text:
        say, own = self.app.say, standings.own
        if not own.place:
            note = say("? marks a rating of fewer than {count} matches.", count=PROVISIONAL_MATCHES)
            return Text(note, Tone.DIM)
        words = say(
            "You are #{place} of {count}, with {rating}.",
            place=f"{own.place:,}",
            count=f"{standings.total:,}",
            rating=shown_rating(own.rating, own.played),
        )
        return Text(words, Tone.ACCENT)
