"""One player's rating on a server, and their matches."""

from chagok.core.problem import N_, sentence
from chagok.net.ladders import rank_of, shown_rating
from chagok.net.reasons import Refusal
from chagok.net.record_messages import History, Ladder, Played, RecordsRequest
from chagok.ui import record_routes
from chagok.ui.app import App
from chagok.ui.input.keymap import MENU_KEYS
from chagok.ui.menus.menu import SIDEWAYS, way_out
from chagok.ui.scene.page import Hint, Page, Part, Row, Table, Text, Tone
from chagok.ui.scene.pictures import Axis, Chart, Curve, Hue
from chagok.ui.screens.records.asking import PagedScreen
from chagok.ui.screens.start.pictures import GAME_HUES
from chagok.ui.views.account import day, moment
from chagok.ui.views.records import kind_title, ladder_title, seat_name

_RESULTS = {"won": N_("Win"), "lost": N_("Loss"), "drawn": N_("Draw")}


class HistoryScreen(PagedScreen):
    keys = MENU_KEYS.plus({"review": "r tab", "copy": "c"})

    def __init__(self, app: App, route: record_routes.History) -> None:
        super().__init__(app, route.address, RecordsRequest("history", name=route.name))
        self._history: History | None = None
        self._first_game = route.game
        self._ladder = 0  # whose graph is showing

    def take(self, answer: History) -> None:
        games = [ladder.game for ladder in answer.ladders]
        if not self._history and self._first_game in games:
            self._ladder = games.index(self._first_game)
        self._history = answer
        self.page_has_come(len(answer.matches), answer.pages)

    def act(self, action: str) -> None:
        history = self._history
        if action == "back" or self.problem or not history:
            super().act(action)
        elif action in SIDEWAYS:
            self._ladder += SIDEWAYS[action]
        elif action not in ("select", "review", "copy"):
            self.move(action)
        elif history.matches and not self.is_waiting:
            self._open(history.matches[self.row], action)

    def _open(self, match: Played, action: str) -> None:
        app = self.app
        if action == "copy":
            app.copy(f"{self.address.site}matches/{match.id}")
        elif match.has_replay:
            request, review = RecordsRequest("replay", id=match.id), action == "review"
            app.open(record_routes.ServerReplay(self.address, request, review, match.seat))
        else:
            app.notify(sentence(app.explain(Refusal("replay_gone"))), Tone.BAD)

    def scene(self) -> Page:
        app, say, history = self.app, self.app.say, self._history
        if isinstance(self.problem, Refusal) and self.problem.reason == "claim_first":
            advice = Text(say("Claim a name under Account, and your matches will be listed here."))
            return Page(say("Your history"), (advice,), tuple(way_out(self)), app.notice)
        if self.problem or not history:
            return self.waiting_page(self.request.name or say("Your history"))
        if not history.matches:
            nothing = Text(say("No matches yet."))
            return Page(history.name, (nothing,), tuple(way_out(self)), app.notice)
        hints = [
            self.hint(say("watch"), "select"),
            self._review_hint(),
            *way_out(self),
            *self.page_hints(),
        ]
        if len(history.ladders) > 1:
            hints.append(self.hint(say("graph"), "left", "right"))
        hints.append(self.hint(say("copy link"), "copy"))
        return Page(history.name, self._parts(history), tuple(hints), app.notice)

    def _review_hint(self) -> Hint:
        return self.hint(self.app.say("review"), "review")

    def _parts(self, history: History) -> tuple[Part, ...]:
        # A mouse would select other rows on its way to a button below them.
        buttons = () if self.app.by_touch else (self._review_hint(),)
        table = Table((), tuple(map(self._cells, history.matches)), "<<>><", self.row, buttons)
        about = Text(self._about(history.matches[self.row]), Tone.DIM)
        if not history.ladders:
            return table, about
        ladder = history.ladders[self._ladder % len(history.ladders)]
        standing = Text(self._standing(ladder), Tone.ACCENT)
        return standing, Row((self._chart(ladder), table)) if ladder.graph else table, about

    def _standing(self, ladder: Ladder) -> str:
        say, line = self.app.say, ladder.line
        rank = rank_of(line.rating, line.played)
        words = [
            ladder_title(ladder.game, ladder.bots, self.app.translate),
            shown_rating(line.rating, line.played),
            say(rank.title) if rank else say("Provisional"),
            f"#{line.place:,}" if line.place else "",
        ]
        return "  ".join(words).strip()

    def _chart(self, ladder: Ladder) -> Chart:
        say, ratings, played = self.app.say, ladder.graph, ladder.line.played
        first = max(0, played - len(ratings) + 1)  # how many matches came before the graph
        low, high = min(ratings), max(ratings)
        curve = Curve("", tuple(enumerate(ratings)), GAME_HUES.get(ladder.game, Hue.BLUE))
        across = Axis(0, len(ratings) - 1, str(first), str(played))
        summary = say("From {first} to {last}", first=ratings[0], last=ratings[-1])
        up = Axis(low, high, str(low), str(high))
        return Chart(say("Rating, by match"), (curve,), across, up, summary)

    def _cells(self, match: Played) -> tuple[str, ...]:
        say = self.app.say
        rival = seat_name(match.rival, match.rival_bot, self.app.translate)
        return (
            say(_RESULTS.get(match.result, "-")),
            rival if match.players == 2 else say("{count} players", count=match.players),
            f"{match.rounds}-{match.rival_rounds}",
            f"{match.change:+}" if match.kind == "ranked" else "",
            day(match.ended)[5:],
        )

    def _about(self, match: Played) -> str:
        translate = self.app.translate
        kind = kind_title(match.kind, match.mode, translate)
        return f"{kind}, {ladder_title(match.game, False, translate)}, {moment(match.ended)}"
