"""The keys and the rules, a page at a time."""

from chagok.core.problem import N_
from chagok.ui.app import App, Screen
from chagok.ui.input.bindings import ACTIONS, PRACTICE_ACTIONS, caps
from chagok.ui.input.keys import Key
from chagok.ui.input.pads import TOUCH
from chagok.ui.menus.menu import meaning
from chagok.ui.scene.page import Hint, Page, Part, Table, Text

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
    N_("Chains"): (
        N_(
            "Drop the pairs so that four or more of a colour touch, and they pop. The ghost shows "
            "where a pair will land, and lights up what it would pop. The game ends when the cell "
            "marked with a cross is filled."
        ),
        N_(
            "What is above a pop falls, and may pop in turn: a chain. Each step is worth far more "
            "than the last, so five steps score 4,840 where five single pops score 200. The "
            "puzzles teach how to build them."
        ),
        N_("In a narrow gap, turn twice to flip a pair over."),
    ),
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
        N_("Leave whenever you like: the main menu offers to continue any unfinished game."),
    ),
}


_IN_A_WINDOW = (
    N_("Holding a direction uses your DAS and ARR from the settings."),
    N_(
        "Keys go by their place on a US keyboard, whatever your layout. F11 is full screen, and "
        "F10 mutes. A gamepad can be plugged in at any time."
    ),
    _TOPICS["Playing fast"][-1],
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
    _TOPICS["Playing fast"][-1],
)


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
        say, layout, touch = self.app.say, self.app.settings.keys.layout(), self.app.pad == TOUCH
        first = (N_("Touch"), _BY_TOUCH) if touch else (N_("Keys"), ())
        topic, paragraphs = [first, *_TOPICS.items()][self._page]
        if topic == "Playing fast" and self.app.host.graphics:
            paragraphs = _IN_A_WINDOW
        parts: tuple[Part, ...] = tuple(Text(say(paragraph)) for paragraph in paragraphs)
        if topic in ("Keys", "Practice") and not touch:
            listed = [name for name in layout if (name in PRACTICE_ACTIONS) == (topic != "Keys")]
            rows = tuple((say(ACTIONS[action]), caps(layout[action])) for action in listed)
            parts += (Table((), rows, "<<"),)
        title = f"{say('Help')}: {say(topic)}  ({self._page + 1}/{len(_TOPICS) + 1})"
        hints = Hint("← →", say("other pages")), Hint("Esc", say("back"))
        return Page(title, parts, hints, self.app.notice)
