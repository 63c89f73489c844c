"""What screens may ask of a host that is a web page."""

from typing import Protocol


class Browser(Protocol):
    address: str  # of the page, ending in a slash
    has_full_screen: bool

    def download_replay(self, name: str) -> None: ...

    def choose_replay(self) -> None:
        """Let the player pick a file, which is then shown."""

    def toggle_full_screen(self) -> None: ...
