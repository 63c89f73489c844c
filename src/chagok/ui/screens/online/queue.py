"""What the screens for ranked play and for a club night have in common."""

from functools import partial

from chagok.match.games import RULE_SETS
from chagok.match.setup import Seat, solo_setup
from chagok.modes.catalogue import PRACTICE
from chagok.net.link import Address
from chagok.net.messages import Hello
from chagok.net.queue_client import QueueClient
from chagok.ui import account_routes, online_routes, routes
from chagok.ui.account import Account
from chagok.ui.app import App
from chagok.ui.menus.menu import Entry
from chagok.ui.screens.online.connected import ConnectedScreen

DOUBLE_PRESS_SECONDS = 0.7  # a second press within this long does not stop what the first began


def ask_to_claim(app: App, address: Address, guest_name: str) -> None:
    """Take a guest to where a name is claimed."""
    account = Account(app, address)
    account.guest_name = guest_name
    app.open(account_routes.Overview(account))
    app.notify(app.say("First claim a name, so that your results can be yours."))


class QueueScreen(ConnectedScreen):
    """It opens the room when the player is paired, and connects again when that is closed."""

    client_type = QueueClient

    def __init__(self, app: App, address: Address, hello: Hello, looking: bool) -> None:
        super().__init__(app, address)
        self.hello = hello
        self.looking = looking  # for an opponent
        self.looking_since = app.now

    @property
    def queue(self) -> QueueClient:
        assert isinstance(self.client, QueueClient)
        return self.client

    def show(self) -> None:
        if not self.client:
            self.reconnect()

    def reconnect(self) -> None:
        """Whether the player is in the queue is said in the hello, so a change needs a new one."""
        self.close()
        self.connect(self.hello._replace(watching=not self.looking))

    def flip_looking(self) -> None:
        if not self.looking or self.app.now >= self.looking_since + DOUBLE_PRESS_SECONDS:
            self.looking, self.looking_since = not self.looking, self.app.now
            self.reconnect()

    def needs_the_player(self) -> bool:
        return bool(self.client and self.queue.paired)

    def enter_room(self, hello: Hello) -> None:
        """The player goes on looking afterwards only if they ask to."""
        self.close()
        self.looking, self.cursor.at = False, 0
        self.app.open(online_routes.Room(self.address, hello, self._look_again))

    def _look_again(self) -> None:
        self.looking, self.looking_since = True, self.app.now

    def practice_entry(self, rules_name: str) -> Entry:
        about = self.app.say("You keep your place, and are called when there is an opponent.")
        practise = partial(self._practise, rules_name)
        return Entry(self.app.say("Practise while you wait"), practise, about=about)

    def _practise(self, rules_name: str) -> None:
        app, rules = self.app, RULE_SETS[rules_name]
        handling = app.settings.handling_for(rules.game)
        seat = Seat(rules, app.random(), rules.starting_levels[0], handling)
        app.open(routes.Play(solo_setup(PRACTICE, seat)))
