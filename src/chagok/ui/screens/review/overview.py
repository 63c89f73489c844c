"""A review's first page: the accuracy, the graph and the list of mistakes."""

from functools import partial

from chagok.review.puzzle_file import can_be_puzzles
from chagok.ui import routes
from chagok.ui.app import App
from chagok.ui.input.keymap import MENU_KEYS
from chagok.ui.menus.menu import Entry, MenuScreen, link, way_out
from chagok.ui.scene.page import Facts, Hint, Page, Part, Progress, Row, Text, Tone
from chagok.ui.screens.review.lessons import lesson_entry
from chagok.ui.screens.review.moves import MovesScreen
from chagok.ui.screens.review.reviewing import Reviewing
from chagok.ui.views.review import cost_of, facts_of, move_clicked, title_of
from chagok.ui.views.words import player_name

MISTAKES_LISTED = 20  # the worst. The graph and the next screen have them all


class ReviewScreen(MenuScreen):
    keys = MENU_KEYS.plus({"next_player": "tab"})
    needs_worker = True

    def __init__(self, app: App, route: routes.Review) -> None:
        super().__init__(app)
        self._route, self._setup = route, route.timeline.match.setup
        self._finished: dict[int, Reviewing] = {}  # by seat, for a player who comes round again
        self._begin(next(iter(self._setup.people), 0) if route.seat is None else route.seat)

    def _begin(self, seat: int) -> None:
        self._seat = seat
        self.reviewing = self._finished.get(seat) or Reviewing(self.app, self._route, seat)
        self._entries: list[Entry] = []
        self._heading: tuple[Part, ...] = ()
        self._shown_for = -1  # the count of changes
        self.cursor.at = 0

    def work(self) -> None:
        self.reviewing.work()

    def deadline(self) -> float | None:
        return self.reviewing.deadline()

    def close(self) -> None:
        self.reviewing.close()

    def act(self, action: str) -> None:
        seats = len(self._setup.seats)
        if action == "next_player" and seats > 1:
            if self.reviewing.review.finished:
                self._finished[self._seat] = self.reviewing
            self.reviewing.close()
            self._begin((self._seat + 1) % seats)
        elif (at := move_clicked(action)) is not None:
            self._open_move(at)
        elif action == "back" or self.entries():
            super().act(action)

    def _open_move(self, at: int) -> None:
        self.app.push(MovesScreen(self.app, self.reviewing, at))

    # The page

    def title(self) -> str:
        name = player_name(self._setup, self._seat, self.app.translate)
        return self.app.say("Review: {name}", name=name)

    def heading(self) -> tuple[Part, ...]:
        self._refresh()
        return self._heading

    def entries(self) -> list[Entry]:
        self._refresh()
        return self._entries

    def _refresh(self) -> None:
        """As results come the list changes, and the cursor stays on the entry that it was on."""
        if self._shown_for == self.reviewing.changes:
            return
        self._shown_for = self.reviewing.changes
        selected = [entry.label for entry in self._entries[self.cursor.at :]][:1]
        self._heading, self._entries = self._make_heading(), self._make_entries()
        labels = [entry.label for entry in self._entries]
        if selected and selected[0] in labels:
            self.cursor.at = labels.index(selected[0])

    def _make_heading(self) -> tuple[Part, ...]:
        say, reviewing, review = self.app.say, self.reviewing, self.reviewing.review
        if not reviewing.chart:
            if review.finished:
                return (Text(say("No move was made.")),)
            return Text(say("Reading the game...")), Progress("", reviewing.per_cent, 100)
        figures = Facts((facts_of(review, self.app.translate),))
        return Row((figures, reviewing.chart)), self._status()

    def _status(self) -> Text:
        say, reviewing = self.app.say, self.reviewing
        if not reviewing.review.finished:
            return Text(say("Reviewing: {count}%", count=reviewing.per_cent), Tone.DIM)
        sentences = [] if reviewing.review.mistakes else [say("No mistake was found.")]
        if kind := reviewing.review.commonest_kind:
            sentences.append(say("Commonest mistake: {kind}.", kind=say(kind.title)))
        if reviewing.review.mistakes and not can_be_puzzles(reviewing.review):
            sentences.append(say("Puzzles are made only with the usual pieces and groups."))
        if reviewing.is_own:
            sentences.append(say("This game's accuracy is in your profile."))
        elif reviewing.is_own is not None:
            sentences.append(say("This review is not in your profile."))
        return Text(" ".join(sentences), Tone.DIM if reviewing.review.mistakes else Tone.GOOD)

    def _make_entries(self) -> list[Entry]:
        app, say, review = self.app, self.app.say, self.reviewing.review
        if not self.reviewing.chart:
            return []
        entries = [Entry(say("Step through the game"), partial(self._open_move, 0), icon="play")]
        if review.finished:
            entries += self._ways_to_learn()
        for verdict in review.worst_first[:MISTAKES_LISTED]:
            number = verdict.turn.number
            label = f"#{number} {title_of(verdict, app.translate)}"
            pick = partial(self._open_move, number - review.turns[0].number)
            entries.append(Entry(label, pick, cost_of(review, verdict, app.translate)))
        return entries

    def _ways_to_learn(self) -> list[Entry]:
        app, say, reviewing = self.app, self.app.say, self.reviewing
        game, entries = reviewing.review.rules.game, []
        if kind := reviewing.review.commonest_kind:
            entries.append(lesson_entry(app, game, kind)._replace(about=""))
        if reviewing.has_kept_puzzles:
            route = routes.Mistakes(game)
            entries.append(link(app, say("Play the mistakes as puzzles"), route, icon="puzzle"))
        elif reviewing.puzzles and reviewing.is_own is not None:
            keep = reviewing.keep_puzzles
            entries.append(Entry(say("Keep the mistakes as puzzles"), keep, icon="puzzle"))
        return entries

    def _other_players(self) -> list[Hint]:
        is_match = len(self._setup.seats) > 1
        return [self.hint(self.app.say("next player"), "next_player")] if is_match else []

    def hints(self, entry: Entry) -> tuple[Hint, ...]:
        return *super().hints(entry), *self._other_players()

    def scene(self) -> Page:
        if self.entries():
            return super().scene()
        hints = *way_out(self), *self._other_players()
        return Page(self.title(), self.heading(), hints, self.app.notice)
