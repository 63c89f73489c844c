"""A progress bar on standard error, if that is a terminal."""

import os
import sys
from time import monotonic

from chagok.vt.text import clip, width

BAR_COLUMNS = 24
REDRAW_SECONDS = 0.1


class ProgressBar:
    def __init__(self) -> None:
        self._wanted = bool(sys.stderr) and sys.stderr.isatty()
        self._shown = ""
        self._next = 0.0

    @property
    def due(self) -> bool:
        return self._wanted and monotonic() >= self._next

    def show(self, done: float, label: str) -> None:
        filled = int(BAR_COLUMNS * done)
        line = f"[{'#' * filled}{'.' * (BAR_COLUMNS - filled)}] {done:4.0%}  {label}"
        self._draw(clip(line, (os.get_terminal_size(2).columns or 80) - 1))
        self._next = monotonic() + REDRAW_SECONDS

    def clear(self) -> None:
        if self._shown:
            self._draw("")

    def _draw(self, line: str) -> None:
        sys.stderr.write(f"\r{line}{' ' * (width(self._shown) - width(line))}\r")
        sys.stderr.flush()
        self._shown = line
