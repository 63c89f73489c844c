"""A TETR.IO replay being imported, and then the list of its rounds."""

from chagok.core.problem import Problem, plain
from chagok.core.slices import Sliced, do_a_slice
from chagok.core.ticks import clock
from chagok.replay.format import read_replay
from chagok.replay.timeline import Timeline
from chagok.tetrio.importing import ImportedRound, import_file
from chagok.ui import routes
from chagok.ui.app import App
from chagok.ui.menus.menu import Entry, MenuScreen
from chagok.ui.scene.page import Part, Progress, Text, Tone
from chagok.ui.stored.store import Store
from chagok.ui.views.imported import differences, outcome

SLICES_AT_ONCE = 40  # a browser draws a frame after each call of `work`


class ImportReplayScreen(MenuScreen):
    """Nothing is kept until every round is ready, so leaving early leaves nothing behind."""

    def __init__(self, app: App, name: str, data: bytes) -> None:
        super().__init__(app)
        self._name = plain(name)
        self._importing: Sliced[None] | None = self._import(data)
        self._progress = Progress("", 0, 1)
        self._rounds: list[ImportedRound] = []
        self._status = Text(app.say("Importing..."), Tone.DIM)
        self._opening = False

    def _import(self, data: bytes) -> Sliced[None]:
        try:
            self._rounds = yield from import_file(data, self._note_progress)
        except Problem as problem:
            self._fail(problem)
        else:
            self.app.ask(self._keep, self._kept, self._fail)

    def _note_progress(self, done: int, rounds: int) -> None:
        self._progress = Progress("", done, rounds)

    def _keep(self, store: Store) -> None:
        for each in self._rounds:
            store.keep_replay(each.title, each.replay)

    def _kept(self, _: None) -> None:
        self._status = Text(self.app.say("Kept among your replays."), Tone.GOOD)

    def _fail(self, problem: Problem) -> None:
        """If it was only the saving that failed, the rounds can still be watched from here."""
        self._status = Text(self.app.explain(problem), Tone.BAD)
        if not self.app.showing(self):
            self.app.complain(problem)

    def work(self) -> None:
        for _ in range(SLICES_AT_ONCE):
            if self._importing and do_a_slice(self._importing):
                self._importing = None

    def deadline(self) -> float | None:
        return self.app.now if self._importing else None

    def title(self) -> str:
        return self.app.say("Import from TETR.IO")

    def heading(self) -> tuple[Part, ...]:
        parts = Text(self._name), self._status
        return (*parts, self._progress) if self._importing else parts

    def entries(self) -> list[Entry]:
        if not self._rounds:
            label = self.app.say("Cancel") if self._importing else self.app.say("Back")
            return [Entry(label, self.app.pop)]
        return [self._entry(each) for each in self._rounds]

    def _entry(self, each: ImportedRound) -> Entry:
        say = self.app.say
        label = say("Round {number}", number=each.number)
        if not each.agrees:
            label = say("{name} (differs)", name=label)
        about = " ".join(differences(each, self.app.translate))
        return Entry(
            label,
            lambda: self._watch(each),
            f"{outcome(each, self.app.translate)}  {clock(each.ticks)}",
            about=about or say("Its pieces, lines and attack agree with the file."),
        )

    def _watch(self, each: ImportedRound) -> None:
        if not self._opening:
            self._opening = True
            self.app.ask(lambda _: Timeline(read_replay(each.replay)), self._show)

    def _show(self, timeline: Timeline) -> None:
        self._opening = False
        if self.app.showing(self):
            self.app.open(routes.Watch(timeline))
