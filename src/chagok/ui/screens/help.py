"""The keys and the rules, a page at a time."""

from chagok.core.problem import N_
from chagok.ui.app import App, Screen
from chagok.ui.bindings import ACTIONS, caps
from chagok.ui.keys import Key
from chagok.ui.menu import meaning
from chagok.ui.scene import Hint, Page, Part, Table, Text

_TOPICS = {
    N_("Blocks"): (
        N_(
            "Move and turn each piece to fill whole rows, which clear. The game ends when the "
            "stack reaches the top. The ghost shows where the piece will land, and Hold keeps "
            "a piece for later."
        ),
        N_(
            "One to four lines score 100, 300, 500 and 800, times the level. Turning a T into "
            "a tight slot is a T-spin: 800, 1,200 or 1,600 for one to three lines."
        ),
        N_(
            "Quads and spins in a row are back to back and score half as much again. Clearing "
            "with piece after piece is a combo. Emptying the well is a perfect clear."
        ),
    ),
    N_("Playing fast"): (
        N_(
            "Some terminals report when a key comes up: kitty, foot, Ghostty and Alacritty do. "
            "There, holding a direction uses your DAS and ARR from the settings."
        ),
        N_(
            "Elsewhere, and in tmux, a held key repeats at the system's rate. Use the keys that "
            "go to the wall and to the floor. `chagok doctor` shows which kind you have."
        ),
        N_("Leave whenever you like: the main menu offers to continue any unfinished game."),
    ),
}


class HelpScreen(Screen):
    def __init__(self, app: App) -> None:
        super().__init__(app)
        self._page = 0

    def key(self, key: Key) -> None:
        meant = meaning(key)
        if meant == "back":
            self.app.pop()
        elif meant:
            step = -1 if meant in ("left", "up", "pageup") else 1
            self._page = (self._page + step) % (len(_TOPICS) + 1)

    def scene(self) -> Page:
        say = self.app.say
        parts: tuple[Part, ...]
        if self._page:
            topic, paragraphs = list(_TOPICS.items())[self._page - 1]
            parts = tuple(Text(say(paragraph)) for paragraph in paragraphs)
        else:
            layout = self.app.settings.keys.layout()
            rows = tuple((say(ACTIONS[action]), caps(keys)) for action, keys in layout.items())
            topic, parts = N_("Keys"), (Table((), rows, "<<"),)
        title = f"{say('Help')}: {say(topic)}  ({self._page + 1}/{len(_TOPICS) + 1})"
        hints = Hint("← →", say("other pages")), Hint("Esc", say("back"))
        return Page(title, parts, hints, self.app.notice)
