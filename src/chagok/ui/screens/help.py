"""The keys and the rules, a page at a time."""

from chagok.core.problem import N_
from chagok.match.games import GAMES
from chagok.ui.app import App, Screen
from chagok.ui.input.bindings import ACTIONS, PRACTICE_ACTIONS, caps
from chagok.ui.scene.page import Page, Part, Table, Text
from chagok.ui.views.games import GAME_UIS

_LEAVING = N_("Leave whenever you like: the main menu offers to continue any unfinished game.")
_TOPICS = {
    **{game.title: GAME_UIS[name].help for name, game in GAMES.items()},
    N_("Versus"): (
        N_(
            "Clears and chains attack the other player: with garbage rows in Blocks, and with grey "
            "nuisance in Chains. The last well standing wins the round."
        ),
        N_(
            "What is coming shows as a bar beside a Blocks well, and as symbols above a Chains "
            "well. Attack before it lands to cancel it. Late in a round attacks grow, so that it "
            "ends."
        ),
    ),
    N_("Practice"): (
        N_(
            "Choose the Practice mode of either game. In Blocks, a piece that takes more keys than "
            "it needs is a finesse fault, and the shorter way is shown. In Chains, the longest "
            "chain that is ready is shown, with the cells that would start it."
        ),
        N_("After any game, Review picks out the moves that cost most, and lets you try again."),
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
        _LEAVING,
    ),
}


_IN_A_WINDOW = (
    N_("Holding a direction uses your DAS and ARR from the settings."),
    N_(
        "Keys stay in the same places, whatever your layout. F11 is full screen, and F10 mutes. "
        "A gamepad can be plugged in at any time."
    ),
    _LEAVING,
)
_BY_TOUCH = (
    N_(
        "Your left thumb steers. Hold an arrow and the piece slides, by your DAS and ARR from the "
        "settings; roll your thumb from one arrow to another to change."
    ),
    N_(
        "Your right thumb turns the piece, and the blue button drops it. Press any key or "
        "gamepad button to play with that instead."
    ),
    _LEAVING,
)


class HelpScreen(Screen):
    def __init__(self, app: App) -> None:
        super().__init__(app)
        self._page = 0

    def act(self, action: str) -> None:
        if action == "back":
            self.app.pop()
        else:
            step = -1 if action in ("left", "up", "page_up") else 1
            self._page = (self._page + step) % (len(_TOPICS) + 1)

    def scene(self) -> Page:
        say = self.app.say
        topic, parts = self._first_page() if self._page == 0 else self._topic_page()
        title = f"{say('Help')}: {topic}  ({self._page + 1}/{len(_TOPICS) + 1})"
        hints = self.hint(say("other pages"), "left", "right"), self.hint(say("back"), "back")
        return Page(title, tuple(parts), hints, self.app.notice)

    def _first_page(self) -> tuple[str, list[Part]]:
        say = self.app.say
        if self.app.by_touch:
            return say("Touch"), [Text(say(paragraph)) for paragraph in _BY_TOUCH]
        return say("Keys"), [self._key_table(set(ACTIONS) - PRACTICE_ACTIONS)]

    def _topic_page(self) -> tuple[str, list[Part]]:
        say, (topic, paragraphs) = self.app.say, list(_TOPICS.items())[self._page - 1]
        if topic == "Playing fast" and self.app.host.graphics:
            paragraphs = _IN_A_WINDOW
        parts: list[Part] = [Text(say(paragraph)) for paragraph in paragraphs]
        if topic == "Practice" and not self.app.by_touch:
            parts.append(self._key_table(PRACTICE_ACTIONS))
        return say(topic), parts

    def _key_table(self, actions: set[str]) -> Table:
        say, labels = self.app.say, self.app.key_labels
        layout = self.app.settings.keys.layout()
        listed = [action for action in layout if action in actions]
        rows = tuple((say(ACTIONS[action]), caps(layout[action], labels)) for action in listed)
        return Table((), rows, "<<")
