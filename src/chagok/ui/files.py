"""Opening a file that the player has dropped on the game, chosen, or typed the path of."""

from urllib.parse import unquote

from chagok.core.problem import Problem
from chagok.core.text import decode
from chagok.match.rule_files import is_rule_file, read_rule_file
from chagok.replay.format import read_replay
from chagok.replay.timeline import Timeline
from chagok.ui import routes
from chagok.ui.app import App, Route

MAX_PATH = 1000  # characters


def is_named_as_tetrio_replay(name: str) -> bool:
    return name.lower().endswith((".ttr", ".ttrm"))


def is_tetrio_replay(name: str, data: bytes) -> bool:
    """A browser may save one as `.json`, which is also what a config may be called."""
    if is_named_as_tetrio_replay(name):
        return True
    has_events = b'"events"' in data.replace(b"\0", b"")  # the zeros are UTF-16's
    return has_events and not name.lower().endswith((".ttc", ".chagok"))


def route_for(name: str, data: bytes) -> Route:
    if is_rule_file(name):
        read_rule_file(name, data)  # so that a bad one is refused, and replaces nothing
        return routes.RuleFiles(name, data)
    if is_tetrio_replay(name, data):
        return routes.ImportReplay(name, data)
    if name.lower().endswith((".ttc", ".json")):
        return routes.ImportConfig(decode(data))
    return routes.Watch(Timeline(read_replay(data)))


def show_file(app: App, name: str, data: bytes) -> None:
    if not app.screens:  # the player has quit while it was being read
        return
    app.interrupt()  # a game pauses, and waits beneath
    if app.typing:  # perhaps its path, which is no longer needed
        app.act("back")
    if app.screens[-1].in_play():
        app.notify(app.say("A file cannot be opened during an online match."))
        return
    app.notice = None
    try:
        app.open(route_for(name, data))
    except Problem as problem:
        app.complain(problem.at(name))


def open_path(app: App, path: str) -> None:
    """For a host that can read the player's own files."""
    read_file = app.host.read_file
    if read_file:
        name = path.replace("\\", "/").rpartition("/")[2]
        app.ask(lambda _: read_file(path), lambda data: show_file(app, name, data))


def choose_file(app: App, about: str = "") -> None:
    """A page has the browser's own dialog. Elsewhere the player types a path, or drops the file."""
    if app.host.browser:
        app.host.browser.choose_file()
    elif app.host.read_file:
        about = about or app.say(
            "Type the path of a replay from Chagok or TETR.IO (.ttrm or .ttr), or drag it here."
        )
        title = app.say("Open a file")
        app.open(routes.Typing(title, about, MAX_PATH, lambda text: open_path(app, _path_in(text))))


def _path_in(text: str) -> str:
    """A terminal pastes a file that is dragged onto it as a shell would want it, or as a link."""
    if not text:
        raise Problem("missing")
    if text.startswith("file://"):
        return unquote(text.removeprefix("file://"))
    if text[0] in "'\"" and text.endswith(text[0]):
        return text[1:-1]
    for escaped in " ()&'" if text[0] in "/~" else "":
        text = text.replace("\\" + escaped, escaped)
    return text
