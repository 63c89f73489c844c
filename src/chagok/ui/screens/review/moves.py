"""One move at a time, beside the better line. Both can be played out."""

from chagok.match.positions import exportable
from chagok.review.game_review import Frame
from chagok.review.lines import Step, steps_from
from chagok.review.verdict import Verdict
from chagok.ui import routes
from chagok.ui.app import App, Screen
from chagok.ui.input.keymap import KeyMap
from chagok.ui.menus.menu import nearest
from chagok.ui.scene.page import Column, Hint, Page, Part, Row, Text, Tone
from chagok.ui.scene.pictures import Board
from chagok.ui.screens.review.reviewing import Reviewing
from chagok.ui.views.position import position_area
from chagok.ui.views.review import cost_sentence, move_clicked, time_of, title_of, tone_of

STEP_SECONDS = 0.6
MOST_ROWS = 20  # of a well, that a small terminal can show


class MovesScreen(Screen):
    # Space, Delete, Page Up and Page Down are what a gamepad's buttons stand for.
    keys = KeyMap(
        once={
            "select": "enter",
            "play": "space",
            "export": "e delete",
            "back": "escape q",
            "first": "home",
            "last": "end",
        },
        repeating={
            "previous_move": "left h a",
            "next_move": "right l d",
            "previous_mistake": "up k w",
            "next_mistake": "down j s",
            "step_back": ", pageup",
            "step": ". pagedown",
        },
    )

    def __init__(self, app: App, reviewing: Reviewing, at: int) -> None:
        super().__init__(app)
        self._reviewing, self._review = reviewing, reviewing.review
        rules = self._review.rules
        area, _ = position_area(app, rules, self._review.turns[0].position._replace(rows=()), "")
        self._well, self._theme = area.well, area.theme
        self._go_to(at)

    def _go_to(self, at: int) -> None:
        self._at = nearest(at, len(self._review.turns))
        self._verdict = self._latest_verdict()
        self._steps: list[Step] = steps_from(self._review, self._at)
        self._step = 0
        self._next_step_at: float | None = None  # while it is being played out

    def _latest_verdict(self) -> Verdict | None:
        verdicts = self._review.verdicts
        return verdicts[self._at] if self._at < len(verdicts) else None

    # Time

    def work(self) -> None:
        self._reviewing.work()
        if self._verdict is not self._latest_verdict():  # the review has come to this move
            self._go_to(self._at)

    def advance(self) -> None:
        if self._next_step_at is not None and self.app.now >= self._next_step_at:
            self._play_a_step()

    def _play_a_step(self) -> None:
        self._step += 1
        is_last = self._step == len(self._steps) - 1
        self._next_step_at = None if is_last else self.app.now + STEP_SECONDS

    def deadline(self) -> float | None:
        times = self._reviewing.deadline(), self._next_step_at
        return min((time for time in times if time is not None), default=None)

    # Keys

    def act(self, action: str) -> None:
        was_playing, self._next_step_at = self._next_step_at is not None, None
        if (place := self._place_for(action)) is not None:
            self._go_to(place)
        elif action in ("step", "step_back"):
            self._step = nearest(self._step + (1 if action == "step" else -1), len(self._steps))
        elif action == "play" and self._step == len(self._steps) - 1:
            self._step = 0
        elif action == "play" and not was_playing:
            self._play_a_step()
        elif action == "select":
            self._try_again()
        elif action == "export":
            position = self._review.turns[self._at].position
            self.app.open(routes.Export(self._review.rules, position))
        elif action == "back":
            self.app.pop()

    def _place_for(self, action: str) -> int | None:
        """The turn that an action leads to. Mistakes go round, from the last to the first."""
        at, review = self._at, self._review
        places = {
            "previous_move": at - 1,
            "next_move": at + 1,
            "first": 0,
            "last": len(review.turns),
        }
        if mistakes := [n for n, verdict in enumerate(review.verdicts) if verdict.is_mistake]:
            places["next_mistake"] = next((n for n in mistakes if n > at), mistakes[0])
            places["previous_mistake"] = max((n for n in mistakes if n < at), default=mistakes[-1])
        return places.get(action, move_clicked(action))

    def _try_again(self) -> None:
        app, review, turn = self.app, self._review, self._review.turns[self._at]
        position, mode = exportable(turn.position, review.rules), review.game.retry(turn)
        route = routes.practice_from(review.rules, app.random(), position, mode)
        app.open(route._replace(worth_continuing=False))

    # The page

    def scene(self) -> Page:
        say, step, verdict = self.app.say, self._steps[self._step], self._verdict
        other = say("Better") if verdict and verdict.is_other else say("Best line")
        boards = self._board(step.played, say("As played")), self._board(step.better, other)
        assert self._reviewing.chart
        chart = self._reviewing.chart._replace(cursor=self._at)
        parts = (Row((*boards, Column((*self._words(), chart)))),)
        return Page("", parts, self._hints(), self.app.notice)

    def _board(self, frame: Frame, name: str) -> Board:
        """Both boards show the same rows: the lowest that have both pieces in them."""
        step, well = self._steps[0], self._well
        top = max(y + 1 for _, y, _ in (*step.played.piece, *step.better.piece, (0, 0, "")))
        height = min(well.height + well.above, MOST_ROWS)
        floor = max(0, top - height)
        note = frame.note.render(self.app.translate) if frame.note else ""
        return Board(
            well.width,
            height,
            frame.rows[floor : floor + height],
            well.round,
            self._theme,
            f"{name}: {note}" if note else name,
            outlines=tuple((x, y - floor, c) for x, y, c in frame.piece if 0 <= y - floor < height),
            marks=tuple((x, y - floor) for x, y in frame.marks if 0 <= y - floor < height),
            large=True,
        )

    def _words(self) -> tuple[Part, ...]:
        app, say, review, verdict = self.app, self.app.say, self._review, self._verdict
        turn = review.turns[self._at]
        where = say("Move {number}, {time}", number=turn.number, time=time_of(review, turn, say))
        title, why, cost = Text(say("Thinking..."), Tone.DIM), "", ""
        if verdict:
            title = Text(title_of(verdict, say), tone_of(verdict))
            why = verdict.reason.sentence.render(app.translate) if verdict.reason else ""
            cost = cost_sentence(review, verdict, say)
        seen = review.game.in_sight(turn.situation).render(app.translate)
        if turn.situation.incoming:
            seen += " " + say("Incoming: {count}.", count=turn.situation.incoming)
        # With no reason, the cost comes straight after the title.
        first, second = (why, cost) if why else (cost, "")
        sentences = Text(first, lines=2), Text(second)
        return Text(where, Tone.STRONG), title, *sentences, Text(seen, Tone.DIM)

    def _hints(self) -> tuple[Hint, ...]:
        say = self.app.say
        playing = say("play out") if self._next_step_at is None else say("stop")
        if self._step == len(self._steps) - 1:
            playing = say("rewind")
        return (
            self.hint(say("moves"), "previous_move", "next_move"),
            self.hint(say("mistakes"), "previous_mistake", "next_mistake"),
            self.hint(playing, "play"),
            self.hint(say("retry"), "select"),
            self.hint(say("export"), "export"),
            self.hint(say("back"), "back"),
        )
