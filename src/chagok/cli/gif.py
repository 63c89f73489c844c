"""`chagok replay FILE --gif OUT`: a replay, or a part of one, as an animated picture."""

import argparse
import os
import re
from collections.abc import Iterator

from chagok.cli.progress import progress_bar
from chagok.core.problem import Problem
from chagok.core.schema import WholeNumber, brief
from chagok.core.ticks import MINUTE, SECOND, clock
from chagok.hosts.extras import require_window
from chagok.replay.timeline import Timeline
from chagok.storage.files import write_atomically, writing
from chagok.ui.app import App

LONGEST = 30 * MINUTE
USUAL_HEIGHT, HEIGHT = 432, WholeNumber(160, 1080)


def write_gif(app: App, timeline: Timeline, options: argparse.Namespace) -> None:
    """Check the options, and then draw the frames and write them one at a time."""
    start, end = _span(timeline, options.start, options.to)
    height = int(
        HEIGHT.read(USUAL_HEIGHT if options.height is None else options.height, "--height")
    )
    _check_place(options.gif)
    require_window("--gif", "PIL")
    from chagok.hosts.window import gif

    width = height * 16 // 9 if timeline.match.versus else height * 10 // 9
    ticks = range(start, end + gif.FRAME_TICKS, gif.FRAME_TICKS)
    pieces = gif.gif(gif.frames(app, timeline, ticks, (width, height)), len(ticks))
    with writing(options.gif):
        write_atomically(options.gif, _with_progress(pieces, ticks))


def _with_progress(pieces: Iterator[bytes], ticks: range) -> Iterator[bytes]:
    with progress_bar() as show_progress:
        for number, piece in enumerate(pieces):
            show_progress(number / len(ticks), clock(ticks[number]))
            yield piece


def _span(timeline: Timeline, start_typed: str | None, end_typed: str | None) -> tuple[int, int]:
    """Give the first and last tick that `--from` and `--to` ask for."""
    start = 0 if start_typed is None else _ticks(start_typed, "--from")
    end = timeline.length if end_typed is None else min(timeline.length, _ticks(end_typed, "--to"))
    if start > timeline.length:
        raise Problem("the replay ends at {time}", time=clock(timeline.length, 1)).at("--from")
    if end < start:
        raise Problem("this is before --from").at("--to")
    if end - start > LONGEST:
        problem = Problem(
            "the most is {time}; choose a part with --from and --to", time=clock(LONGEST)
        )
        raise problem.at("--gif")
    return start, end


def _ticks(typed: str, option: str) -> int:
    """Read a time such as 65.5 or 1:05.5."""
    if not re.fullmatch(r"([0-9]{1,6}:){0,2}[0-9]{1,6}(\.[0-9]{1,6})?", typed.strip()):
        problem = Problem("{value} is no time; use seconds or 1:05.5", value=brief(typed))
        raise problem.at(option)
    parts = reversed(typed.split(":"))
    return round(SECOND * sum(float(part) * 60**place for place, part in enumerate(parts)))


def _check_place(path: str) -> None:
    """Refuse to replace anything but a GIF, in case the replay's own name was given twice."""
    if not path.strip():
        raise Problem("missing").at("--gif")
    if not os.path.lexists(path):
        return
    with writing(path):
        if os.path.isfile(path):
            with open(path, "rb") as file:
                if file.read(4) in (b"GIF8", b""):
                    return
    raise Problem("this is there already, and is no GIF; choose another name").at(path)
