"""A desk whose network is simulated."""

from chagok.hosts.computer import ComputerDevice
from chagok.hosts.own_server import ChildServer
from chagok.ui import online_routes
from chagok.ui.screens.online.connected import enter_room

from helpers.desk import Desk
from helpers.simulated import SITE, Path, World


class OnlineDesk(Desk):
    def __init__(self, home, **options):
        super().__init__(home, **options)
        self.home, self.world = home, World()
        self.device = ComputerDevice(self.folders.device_key_file)  # see `accounts.with_answers`
        self.path = Path(self.world, lambda: None)
        self.app.host = self.app.host._replace(connect=self.path.connect, own_server=ChildServer)

    def wait(self, seconds):
        if not self.app.client:
            self.world.run(seconds)
            return super().wait(seconds)
        for _ in range(round(seconds * 20)):
            self.world.run(0.05)
            self.app.advance(self.world.now)
            self.app.work()
            self.settle().app.scene()
        return self

    def open_lobby(self):
        return self.open().open(online_routes.Lobby(SITE)).wait(0.5)

    def enter(self, opponents=("modern",), level=0):
        self.others = [self.world.join(f"Rival {n}", level, r) for n, r in enumerate(opponents)]
        self.open()
        enter_room(self.app, SITE._replace(room="room"))
        return self.wait(0.5)

    def start(self):
        for other in self.others:
            other.choose(ready=True)
        return self.press("enter").wait(4.5)

    @property
    def game(self):
        return self.top.match.games[self.top.live.seat if self.app.client else 0]
