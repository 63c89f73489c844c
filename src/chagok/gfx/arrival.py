"""The short motion with which a screen arrives, and the confetti for a new best."""

from chagok.core.prng import Prng
from chagok.gfx.images import OPAQUE, Panel, Stamp
from chagok.gfx.viewport import Viewport
from chagok.ui.scene.game import Scene
from chagok.ui.scene.page import Headline, Page, each_part
from chagok.ui.scene.pictures import Hue

SLIDE_SECONDS, SLIDE_UNITS = 0.15, 22
CONFETTI_SECONDS, CONFETTI_PIECES = 2.4, 48
_GAME = -1  # in place of a page's number for its screen


class Arrival:
    def __init__(self, view: Viewport) -> None:
        self._view = view
        self._screen: int | None = None
        self._arrived_at = self._celebrated_at = float("-inf")
        self._celebrated = 0  # the last screen that had confetti, which it has only once

    def see(self, scene: Scene, now: float) -> None:
        screen = scene.screen if isinstance(scene, Page) else _GAME
        if self._screen not in (None, screen):  # the very first screen is simply there
            self._arrived_at, self._celebrated_at = now, float("-inf")
        self._screen = screen
        if isinstance(scene, Page) and screen != self._celebrated:
            parts = each_part(scene.parts)
            if any(isinstance(part, Headline) and part.celebrated for part in parts):
                self._celebrated, self._celebrated_at = screen, now

    def busy(self, now: float) -> bool:
        return now < max(self._arrived_at + SLIDE_SECONDS, self._celebrated_at + CONFETTI_SECONDS)

    def moved(self, stamps: list[Stamp], now: float) -> list[Stamp]:
        """The screen's stamps as they are just now, with any confetti in front."""
        left = 1 - (now - self._arrived_at) / SLIDE_SECONDS
        if left > 0:
            down, shown = round(SLIDE_UNITS * self._view.unit * left * left), 1 - 0.7 * left * left
            stamps = [
                Stamp(x, y + down, image, round(alpha * shown), crop)
                for x, y, image, alpha, crop in stamps
            ]
        progress = (now - self._celebrated_at) / CONFETTI_SECONDS
        return stamps + self._confetti(progress) if progress < 1 else stamps

    def _confetti(self, progress: float) -> list[Stamp]:
        width, height, unit, _ = self._view
        random, hues, size = Prng(3), list(Hue)[:-1], round(11 * unit)
        alpha, stamps = round(OPAQUE * min(1, 4 * (1 - progress))), []
        for number in range(CONFETTI_PIECES):
            x, drift = random.below(width), random.below(200) - 100
            start, speed = random.below(40) / 100, 0.7 + random.below(70) / 100
            piece = Panel(size, size, size // 4, hues[number % len(hues)])
            y = (speed * progress - start) * height
            stamps.append(Stamp(round(x + drift * unit * progress), round(y), piece, alpha))
        return stamps
