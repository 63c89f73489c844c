"""What the screens that are opened from a room have in common."""

from chagok.net.client import Client
from chagok.ui.app import App
from chagok.ui.menus.menu import MenuScreen


class InRoomScreen(MenuScreen):
    """It closes when a match starts or the connection ends, so that the room can show that."""

    def __init__(self, app: App, client: Client) -> None:
        super().__init__(app)
        self.client = client
        self._live = client.live

    def advance(self) -> None:
        if self.is_outdated():
            self.app.pop()

    def deadline(self) -> float | None:
        return self.app.now if self.is_outdated() else None

    def is_outdated(self) -> bool:
        return bool(self.client.fault) or self.client.live is not self._live

    def stop_being_ready(self) -> None:
        """For a host who is changing the next match, so that it does not start meanwhile."""
        choice = self.client.me.choice
        if choice.ready:
            self.client.ask(choice._replace(ready=False))
