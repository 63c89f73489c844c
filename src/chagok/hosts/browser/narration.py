"""A scene in words, since a canvas says nothing to a screen reader."""

from collections.abc import Callable, Iterator

from chagok.ui.scene.game import GameScene, Scene
from chagok.ui.scene.page import Banner, Facts, Logo, Menu, Page, Part, Table, Text

LAG_SECONDS = 0.5


class Narrator:
    """A running game is told late and between frames, since each telling costs a page layout."""

    def __init__(self, describe: Callable[[str], None]) -> None:
        self.due: float | None = None
        self._describe = describe
        self._scene: Scene | None = None

    def see(self, scene: Scene, now: float) -> None:
        before, self._scene = self._scene, scene
        if isinstance(scene, GameScene) and isinstance(before, GameScene):
            if scene.still is before.still:
                return
            if scene.running and before.running and not (scene.still.dialog or before.still.dialog):
                self.due = self.due or now + LAG_SECONDS
                return
        if scene is not before:
            self._tell()

    def work(self, now: float) -> None:
        if self.due is not None and now >= self.due:
            self._tell()

    def _tell(self) -> None:
        assert self._scene
        self.due = None
        self._describe("\n".join(filter(None, _lines(self._scene))))


def _lines(scene: Scene) -> Iterator[str]:
    if isinstance(scene, Page):
        yield scene.title
        for part in (*scene.parts, scene.notice):
            yield from _part(part)
        return
    still = scene.still
    if still.dialog:
        yield from _lines(still.dialog)
    for player in still.players:
        yield player.caption
        for part in player.banner, Facts((player.facts,)):
            yield from _part(part)
    yield from _part(still.notice)


def _part(part: Part | None) -> list[str]:
    match part:
        case Text(text) | Banner(text) | Logo(text):
            return [text]
        case Facts(columns):
            return [f"{fact.label}: {fact.value}" for column in columns for fact in column]
        case Menu(items, selected):
            return _rows([(item.label, item.value) for item in items], selected)
        case Table():
            return _rows(list(part.rows), part.selected)
    return []


def _rows(rows: list[tuple[str, ...]], selected: int | None) -> list[str]:
    lines = [", ".join(filter(None, row)) for row in rows]
    return [f"> {line}" if number == selected else line for number, line in enumerate(lines)]
