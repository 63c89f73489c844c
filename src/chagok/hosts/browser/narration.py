"""A scene in words, since a canvas says nothing to a screen reader."""

from collections.abc import Iterator

from chagok.ui.scene import Banner, Facts, Logo, Menu, Page, Part, Scene, Table, Text


def narrate(scene: Scene) -> str:
    return "\n".join(filter(None, _lines(scene)))


def _lines(scene: Scene) -> Iterator[str]:
    if isinstance(scene, Page):
        yield scene.title
        for part in (*scene.parts, scene.notice):
            yield from _part(part)
        return
    stage = scene.stage
    if stage.dialog:
        yield from _lines(stage.dialog)
    for station in stage.stations:
        yield station.caption
        for part in station.banner, Facts((station.facts,)):
            yield from _part(part)
    yield from _part(stage.notice)


def _part(part: Part | None) -> list[str]:
    match part:
        case Text(text) | Banner(text) | Logo(text):
            return [text]
        case Facts(columns):
            return [f"{fact.label}: {fact.value}" for column in columns for fact in column]
        case Menu(items, selected):
            return _rows([item[:2] for item in items], selected)
        case Table():
            return _rows(list(part.rows), part.selected)
    return []


def _rows(rows: list[tuple[str, ...]], selected: int | None) -> list[str]:
    return ["> " * (n == selected) + ", ".join(filter(None, row)) for n, row in enumerate(rows)]
