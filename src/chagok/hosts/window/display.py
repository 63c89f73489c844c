"""The window itself: opening it, its size in real pixels, and showing a scene in it."""

import os

import pygame

from chagok.core.problem import MachineProblem
from chagok.gfx.blobs import blob
from chagok.gfx.images import Picture
from chagok.gfx.painter import PAGE_HEIGHT, PAGE_WIDTH, Painter
from chagok.hosts.window.canvas import Canvas
from chagok.hosts.window.raster import measure, render
from chagok.hosts.window.sdl import present, quiet_errors
from chagok.ui.app import App
from chagok.ui.scene.game import Cue, Scene

SMALLEST = 480, 320
_HINTS = {
    "SDL_WINDOWS_DPI_AWARENESS": "permonitorv2",
    "SDL_IME_SHOW_UI": "1",
    "SDL_VIDEO_ALLOW_SCREENSAVER": "1",
    "SDL_NO_SIGNAL_HANDLERS": "1",
}


class Display:
    def __init__(self) -> None:
        for name, value in _HINTS.items():
            os.environ.setdefault(name, value)
        try:
            with quiet_errors():
                pygame.display.init()
            driver = pygame.display.get_driver()
            if driver in ("offscreen", "dummy") and not os.environ.get("SDL_VIDEODRIVER"):
                raise pygame.error
            if driver == "x11":  # a plain copy is quicker there than a trip through OpenGL
                os.environ.setdefault("SDL_FRAMEBUFFER_ACCELERATION", "0")
            self.window = pygame.Window(
                "Chagok", _first_size(), resizable=True, allow_high_dpi=True
            )
        except pygame.error:
            raise MachineProblem(
                "there is no display to open a window on; run this on a desktop, or leave out "
                "--window to play in the terminal"
            ) from None
        self.window.minimum_size = SMALLEST
        self.window.set_icon(render(blob("G", 0x5AD45A, 64)))
        self._full_screen = False
        self.start_afresh()

    def close(self) -> None:
        # Left to the collector, pygame would destroy whichever window had its address by then.
        self.window.destroy()
        pygame.display.quit()

    def start_afresh(self) -> None:
        surface = self.window.get_surface()
        self._canvas, self.painter = Canvas(surface), Painter(measure, *surface.get_size())

    @property
    def density(self) -> float:
        """Real pixels for each unit that the mouse is measured in: 2 on a typical fine screen."""
        width, _ = self.window.size
        return self.painter.view.width / width

    def show(self, app: App, scene: Scene, cues: list[Cue]) -> Picture:
        settings = app.settings.window
        if settings.full_screen != self._full_screen:
            self._full_screen = settings.full_screen
            if settings.full_screen:
                self.window.set_fullscreen(desktop=True)
            else:
                self.window.set_windowed()
            self.start_afresh()
        elif self.window.get_surface().get_size() != self.painter.size:
            self.start_afresh()
        self.painter.reduced_motion = settings.reduced_motion
        picture = self.painter.paint(scene, app.now, cues)
        if patches := self._canvas.draw(picture.stamps):
            present(self.window, patches)
        return picture


def _first_size() -> tuple[int, int]:
    """The page's own size, doubled on a very fine screen, and less on a small one."""
    wide, tall = pygame.display.get_desktop_sizes()[0]
    scale = min(2 if tall >= 1800 else 1, wide / PAGE_WIDTH, 0.93 * tall / PAGE_HEIGHT)
    return round(PAGE_WIDTH * scale), round(PAGE_HEIGHT * scale)
