"""The progress bar of a command that takes a while."""

import contextlib
import sys
from collections.abc import Callable, Iterator

ShowProgress = Callable[[float, str], None]  # takes the part that is done, from 0 to 1, and a label


@contextlib.contextmanager
def progress_bar() -> Iterator[ShowProgress]:
    """Show a bar on standard error, if that is a terminal, and wipe it when the block ends.

    The function that this gives may be called as often as is handy: tqdm limits the redrawing.
    """
    if not (sys.stderr and sys.stderr.isatty()):
        yield lambda done, label: None
        return
    from tqdm import tqdm

    with tqdm(
        total=1,
        bar_format="[{bar:24}] {percentage:3.0f}%  {desc}",
        ascii=".#",
        leave=False,
        miniters=0,  # redraw a new label even if the bar has not moved
    ) as bar:

        def show(done: float, label: str) -> None:
            bar.set_description_str(label, refresh=False)
            bar.update(min(done, 1) - bar.n)

        yield show
