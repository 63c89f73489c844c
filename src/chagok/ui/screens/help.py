"""The keys and the rules, a page at a time."""

from chagok.core.problem import N_
from chagok.ui.app import App, Screen
from chagok.ui.input.bindings import ACTIONS, BUTTONS, PRACTICE_ACTIONS, caps
from chagok.ui.scene.page import Card, CardRow, Cards, CardShape, Page, Part, Row, Table, Text
from chagok.ui.scene.pictures import Hue, Icon
from chagok.ui.screens.help_topics import PRACTICE, TOPICS, Topic
from chagok.ui.screens.play.hints import WALL_ACTIONS

# Each has an icon, a title and a sentence.
_LEAVING = "home", N_("Leave at any time"), N_("The main menu offers to continue the game.")
_IN_A_TERMINAL = (
    (
        "keyboard",
        N_("kitty, foot, Ghostty, Alacritty"),
        N_("These report when a key comes up, so a held key uses your DAS and ARR."),
    ),
    (
        "again",
        N_("Other terminals, and tmux"),
        N_("A held key repeats at the system's rate. Use the keys for the walls and the floor."),
    ),
    ("search", "chagok doctor", N_("This command shows which kind you have.")),
    _LEAVING,
)
_IN_A_WINDOW = (
    ("gear", N_("Handling"), N_("Holding a direction uses your DAS and ARR from the settings.")),
    (
        "keyboard",
        N_("Keys"),
        N_("They keep their places on any layout. F11 is full screen, and F10 mutes."),
    ),
    ("play", N_("Gamepads"), N_("Plug one in at any time.")),
    _LEAVING,
)
_BY_TOUCH = (
    ("play", N_("Left thumb"), N_("Hold an arrow to slide. Roll to another arrow to change.")),
    ("again", N_("Right thumb"), N_("It turns the piece, and the blue button drops it.")),
    ("keyboard", N_("Keys"), N_("Press any key or gamepad button to play with that instead.")),
    _LEAVING,
)
HelpPage = tuple[str, tuple[Part, ...]]  # a title, and what is under it


class HelpScreen(Screen):
    def __init__(self, app: App) -> None:
        super().__init__(app)
        self._page = 0

    def act(self, action: str) -> None:
        if action == "back":
            self.app.pop()
        else:
            self._page += -1 if action in ("left", "up", "page_up") else 1

    def scene(self) -> Page:
        say, pages = self.app.say, self._pages()
        number = self._page % len(pages)
        topic, parts = pages[number]
        title = f"{say('Help')}: {topic}  ({number + 1}/{len(pages)})"
        hints = self.hint(say("other pages"), "left", "right"), self.hint(say("back"), "back")
        return Page(title, parts, hints, self.app.notice)

    def _pages(self) -> list[HelpPage]:
        say, topics = self.app.say, [self._topic_page(topic) for topic in TOPICS]
        if self.app.by_touch:
            return [(say("Touch"), self._tips(_BY_TOUCH)), *topics]
        keys = say("Keys"), (Row(self._key_tables()),)
        tips = self._tips(_IN_A_WINDOW if self.app.host.graphics else _IN_A_TERMINAL)
        return [keys, *topics, (say("Playing fast"), tips)]

    def _topic_page(self, topic: Topic) -> HelpPage:
        say = self.app.say
        boards = tuple(board._replace(caption=say(board.caption)) for board in topic.boards)
        parts: tuple[Part, ...] = Row(boards), Text(say(topic.more))
        if topic is PRACTICE and not self.app.by_touch:
            tools = {"hint", "solve", "long_queue"}
            parts += (Row((self._key_table(PRACTICE_ACTIONS - tools), self._key_table(tools))),)
        return say(topic.title), parts

    def _tips(self, tips: tuple[tuple[str, str, str], ...]) -> tuple[Part, ...]:
        say = self.app.say
        cards = [Card(say(title), Icon(icon), say(tip), hue=Hue.BLUE) for icon, title, tip in tips]
        return (Cards(tuple(CardRow(CardShape.WIDE, (card,)) for card in cards)),)

    def _key_tables(self) -> tuple[Table, Table]:
        """The keys that every player needs, and then the others."""
        basic = set(BUTTONS) - PRACTICE_ACTIONS - {*WALL_ACTIONS, "floor", "target"}
        return self._key_table(basic), self._key_table(set(ACTIONS) - PRACTICE_ACTIONS - basic)

    def _key_table(self, actions: set[str]) -> Table:
        say, labels = self.app.say, self.app.key_labels
        layout = self.app.settings.keys.layout()
        listed = [action for action in layout if action in actions]
        rows = tuple((say(ACTIONS[action]), caps(layout[action], labels)) for action in listed)
        return Table((), rows, "<<")
