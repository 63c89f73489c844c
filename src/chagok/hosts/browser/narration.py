"""A scene in words, since a canvas says nothing to a screen reader."""

from collections.abc import Callable, Iterator

from chagok.ui.scene.game import GameScene, Scene
from chagok.ui.scene.page import (
    Banner,
    Cards,
    Facts,
    Headline,
    Logo,
    Menu,
    Page,
    Part,
    Table,
    Text,
    each_part,
)
from chagok.ui.scene.pictures import Board, Chart

LAG_SECONDS = 0.5


class Narrator:
    """Describes each new scene.

    Every new description makes the browser lay the page out again. So a running game, which
    changes all the time, is described a little late, and between frames.
    """

    def __init__(self, describe: Callable[[str], None]) -> None:
        self.due: float | None = None  # when a description that has been put off is to be made
        self._describe = describe
        self._scene: Scene | None = None

    def see(self, scene: Scene, now: float) -> None:
        if isinstance(scene, Page):  # the games behind it are not described
            scene = scene._replace(backdrop=())
        before, self._scene = self._scene, scene
        if isinstance(scene, GameScene) and isinstance(before, GameScene):
            if scene.still is before.still:
                return
            if scene.running and before.running and not (scene.still.dialog or before.still.dialog):
                self.due = self.due or now + LAG_SECONDS
                return
        if isinstance(scene, GameScene) or scene != before:
            self._narrate()

    def work(self, now: float) -> None:
        if self.due is not None and now >= self.due:
            self._narrate()

    def _narrate(self) -> None:
        assert self._scene
        self.due = None
        self._describe("\n".join(filter(None, _lines(self._scene))))


def _lines(scene: Scene) -> Iterator[str]:
    if isinstance(scene, Page):
        yield scene.title
        for part in (*each_part(scene.parts), scene.notice):
            yield from _lines_of_part(part)
        return
    still = scene.still
    if still.dialog:
        yield from _lines(still.dialog)
    for player in still.players:
        yield player.caption
        yield player.status
        yield player.feat.title if player.feat else ""
        facts = (player.lead, *player.facts) if player.lead else player.facts
        for part in player.banner, Facts((facts,)), *player.callouts:
            yield from _lines_of_part(part)
    yield still.advice
    yield from _lines_of_part(still.notice)


def _lines_of_part(part: Part | None) -> list[str]:
    match part:
        case Text(text) | Banner(text) | Logo(text):
            return [text]
        case Facts(columns):
            return [f"{fact.label}: {fact.value}" for column in columns for fact in column]
        case Menu(items, selected):
            return _rows([(item.label, item.value) for item in items], selected)
        case Headline(label, value, note):
            return [f"{label}: {value}", note]
        case Cards():
            cards = [(c.title, c.note, "✓" if c.ticked else "", c.about) for c in part.all]
            return _rows(list(cards), part.selected)
        case Chart():
            return [part.title, part.summary]
        case Board():
            return [part.caption]
        case Table():
            return _rows(list(part.rows), part.selected)
    return []


def _rows(rows: list[tuple[str, ...]], selected: int | None) -> list[str]:
    lines = [", ".join(filter(None, row)) for row in rows]
    return [f"> {line}" if number == selected else line for number, line in enumerate(lines)]
