"""A server's leaderboards, and playing for one. Its connection stays open beneath the game."""

from chagok.core.problem import N_, sentence
from chagok.net.link import Address
from chagok.net.messages import Hello
from chagok.net.reasons import Refusal
from chagok.net.run_client import Run, RunClient
from chagok.net.run_messages import BoardRow, RunTicket, ShowBoard, StartRun
from chagok.progress.boards import BOARDS, Board
from chagok.progress.daily import is_day
from chagok.ui import online_routes, routes
from chagok.ui.app import App
from chagok.ui.menus.menu import Entry, chooser
from chagok.ui.scene.page import Part, Table, Text, Tone
from chagok.ui.screens.online.connected import ConnectedScreen
from chagok.ui.screens.online.queue import ask_to_claim
from chagok.ui.screens.online.run import PlayedRun, result_line
from chagok.ui.stored.runs import UNSENT_RUNS, UnsentRuns

ROWS_SHOWN = 8
_PERIODS = {"all": N_("all time"), "month": N_("this month"), "day": N_("today")}


class LeaderboardsScreen(ConnectedScreen):
    client_type = RunClient

    def __init__(self, app: App, address: Address, hello: Hello) -> None:
        super().__init__(app, address)
        self._hello = hello._replace(want="boards")
        self._board, self._period = BOARDS["sprint"], "all"
        self._first_row = 0
        self._is_starting = False

    @property
    def _runs(self) -> RunClient:
        assert isinstance(self.client, RunClient)
        return self.client

    def show(self) -> None:
        if not self.client:
            self.connect(self._hello)
            self._runs.on_run = self._keep_run
            self.app.ask(lambda store: store.learning(UNSENT_RUNS), self._send_kept_runs)
            self._look()

    def _keep_run(self, run: Run, is_unsent: bool) -> None:
        def change(kept: UnsentRuns) -> UnsentRuns:
            return kept.including(run) if is_unsent else kept.without(run)

        self.app.ask(lambda store: store.change_learning(UNSENT_RUNS, change))

    def _send_kept_runs(self, kept: UnsentRuns) -> None:
        for run in kept.runs:
            if self.client and run.site == self.address.site:
                self._runs.add(run)

    def advance(self) -> None:
        runs = self._runs
        if runs.declined or not runs.is_connected:
            was_starting, self._is_starting = self._is_starting, False
            reason = runs.declined.reason if isinstance(runs.declined, Refusal) else ""
            if was_starting and reason == "claim_first":
                self.close()  # the next connection will be known by the new name
                ask_to_claim(self.app, self.address, self._hello.name)
                return
        if runs.fault:
            self.give_up(runs.fault, was_in=runs.was_admitted)
        elif ticket := runs.ticket:
            runs.ticket = None
            self._play(ticket)

    def way_back(self) -> online_routes.Leaderboards:
        return online_routes.Leaderboards(self.address, self._hello)

    # Playing

    def _start(self) -> None:
        if not self._is_starting:
            self._is_starting = True
            self._runs.start(StartRun(self._board.name, self.app.host.today()))

    def _play(self, ticket: RunTicket) -> None:
        if self._is_starting and (not BOARDS[ticket.board].is_daily or is_day(ticket.day)):
            setup = BOARDS[ticket.board].setup(ticket.seed, ticket.day)
            run = PlayedRun(self.app, self._runs, ticket.ticket, self._start)
            self.app.open(routes.Play(setup, worth_continuing=False, run=run))
        self._is_starting = False

    # Looking

    @property
    def _request(self) -> ShowBoard:
        return ShowBoard(self._board.name, self._period, self.app.host.today())

    def _look(self) -> None:
        self._first_row = 0
        self._runs.show(self._request)

    @property
    def _rows(self) -> tuple[BoardRow, ...] | None:
        view = self._runs.board
        return view.rows if view and view.asked[:2] == self._request[:2] else None

    def title(self) -> str:
        return self.app.say("Leaderboards")

    def heading(self) -> tuple[Part, ...]:
        app, say, runs = self.app, self.app.say, self._runs
        if not runs.was_admitted:
            return (Text(say("Connecting to {address}", address=self.address.site), Tone.DIM),)
        if not runs.is_connected:
            return (Text(say("Connection lost. Trying again..."), Tone.BAD),)
        if runs.declined:
            return (Text(sentence(app.explain(runs.declined)), Tone.BAD),)
        if runs.unsent:
            return (
                Text(say("Runs still to be sent: {count}", count=len(runs.unsent)), Tone.ACCENT),
            )
        if runs.results:
            return (result_line(app, list(runs.results.values())[-1]),)
        return (Text(self._board.mode.description().render(app.translate), Tone.DIM),)

    def beside(self) -> Part:
        """It always has the same number of lines, so that the menu stays where it is."""
        say, rows = self.app.say, self._rows
        shown = list((rows or ())[self._first_row :][:ROWS_SHOWN])
        shown = sorted({*shown, *(row for row in rows or () if row.own)})
        lines = [
            ("> " * row.own + str(row.place), row.name, self._board.shown(row.score, row.ticks))
            for row in shown
        ]
        if not lines:
            lines = [("", "..." if rows is None else say("Nobody yet."), "")]
        lines += [("", "", "")] * (ROWS_SHOWN + 1 - len(lines))
        result = say("Time") if self._board.mode.ranked_by_time else say("Score")
        return Table(("", say("Name"), result), tuple(lines), "><>")

    def entries(self) -> list[Entry]:
        say = self.app.say
        about = say("The server gives the pieces, times the run and checks it. Do not pause.")
        periods = [name for name in _PERIODS if name != "day" or self._board.is_daily]
        boards = list(BOARDS.values())
        entries = [
            Entry(say("Play"), self._start, about=about),
            chooser(
                say("Mode"), boards, self._board, self._choose_board, "", lambda b: say(b.title)
            ),
            chooser(
                say("Period"),
                periods,
                self._period,
                self._choose_period,
                "",
                lambda p: say(_PERIODS[p]),
            ),
        ]
        if len(self._rows or ()) > ROWS_SHOWN:
            entries.append(Entry(say("More places"), self._turn_page))
        return entries

    def _choose_board(self, board: Board) -> None:
        if board.is_daily != self._board.is_daily:
            self._period = "day" if board.is_daily else "all"
        self._board = board
        self._runs.results.clear()
        self._look()

    def _choose_period(self, period: str) -> None:
        self._period = period
        self._look()

    def _turn_page(self) -> None:
        following = self._first_row + ROWS_SHOWN
        self._first_row = following if following < len(self._rows or ()) else 0
