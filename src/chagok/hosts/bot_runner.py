"""The process in which a bot's file runs. `bots/file_bot.py` says what it is asked.

Whatever goes wrong, it finds the line of the author's own code that is at fault.
"""

import contextlib
import faulthandler
import json
import os
import reprlib
import sys
import threading
import traceback
from collections.abc import Callable, Iterator
from traceback import FrameSummary
from types import FrameType, ModuleType
from typing import Any, NoReturn

MOST_WORDS = 200  # characters, of an error's own message
MOST_FRAMES = 8  # of a traceback, so that all of it is among the last lines printed


class Runner:
    def __init__(self, path: str) -> None:
        self._path = path
        # The pipes to the game are moved out of the bot's way. What it prints then goes with its
        # errors, and `input()` finds nothing to read.
        self._questions = open(os.dup(0), encoding="utf-8")  # noqa: SIM115
        self._answers = open(os.dup(1), "w", encoding="utf-8")  # noqa: SIM115
        os.dup2(os.open(os.devnull, os.O_RDONLY), 0)
        os.dup2(2, 1)
        faulthandler.enable()  # which prints the line, even if Python itself crashes

    def run(self, load_seconds: int, move_seconds: int) -> None:
        with self._watching(load_seconds):
            choose = getattr(self._load(), "choose", None)
        if not callable(choose):
            self._fail("no_choose", "", [])
        for line in self._questions:
            question = json.loads(line)
            answer = {"number": question["number"]}
            if "turn" in question:
                with self._watching(move_seconds):
                    answer["move"] = self._ask(choose, question["turn"])
            self._send(answer)

    def _load(self) -> ModuleType:
        """Run the file as Python would, except that its `__name__` is not "__main__"."""
        module = sys.modules["chagok_bot"] = ModuleType("chagok_bot")
        module.__file__ = self._path
        sys.argv = [self._path]
        sys.path.insert(0, os.path.dirname(self._path))
        with open(self._path, "rb") as file:
            code = compile(file.read(), self._path, "exec")
        exec(code, vars(module))
        return module

    def _ask(self, choose: Callable[[Any], object], turn: dict[str, Any]) -> int:
        """The place of the chosen move in the list, as it was before the bot could sort it."""
        moves = list(turn["moves"])
        called: list[FrameType] = []

        def note_first_call(frame: FrameType, event: str, _: object) -> None:
            if event == "call":
                called.append(frame)  # which will remember the line that it returned from
                sys.setprofile(None)

        sys.setprofile(note_first_call)
        chosen = choose(turn)
        sys.setprofile(None)
        if not (isinstance(chosen, dict) and chosen in moves):
            frames = [traceback.extract_stack(frame, limit=1)[0] for frame in called]
            self._fail("no_move", reprlib.repr(chosen), frames)
        return moves.index(chosen)

    @contextlib.contextmanager
    def _watching(self, seconds: int) -> Iterator[None]:
        """Fail if the code in the `with` block raises, or takes too long."""
        timer = threading.Timer(seconds, self._fail_as_slow, [seconds])
        timer.start()
        # Some work, such as one huge sum, lets no other thread run. This stops even that.
        faulthandler.dump_traceback_later(seconds + 2, exit=True)
        try:
            yield
        except BaseException as error:  # `sys.exit()` too
            frames = list(traceback.extract_tb(error.__traceback__))
            if isinstance(error, SyntaxError) and error.filename:
                frames.append(FrameSummary(error.filename, error.lineno, "<module>"))
            said = traceback.format_exception_only(error)
            words = next(line for line in said if not line.startswith(" "))
            self._fail("raised", words.strip(), frames)
        finally:
            timer.cancel()
            faulthandler.cancel_dump_traceback_later()

    def _fail_as_slow(self, seconds: int) -> None:
        running = sys._current_frames()[threading.main_thread().ident or 0]
        self._fail("slow", str(seconds), traceback.extract_stack(running))

    def _fail(self, fault: str, words: str, frames: list[FrameSummary]) -> NoReturn:
        """Print the author's lines that led here, tell the game of the last, and exit."""
        frames = [frame for frame in frames if self._is_the_authors(frame.filename)]
        file, line = (frames[-1].filename, frames[-1].lineno) if frames else (self._path, None)
        lines = traceback.format_list(frames[-MOST_FRAMES:])
        if fault == "raised":
            lines.append(words + "\n")
        os.write(2, "".join(lines).encode(errors="replace"))
        place = {"file": os.path.basename(file), "line": line}
        self._send({"fault": fault, "words": words[:MOST_WORDS]} | place)
        os._exit(1)

    def _is_the_authors(self, file: str) -> bool:
        """The bot's file, and those beside it or below, but not Python's own or a package's."""
        if file == self._path:
            return True
        installed = "site-packages" in file or file.startswith(os.path.dirname(os.__file__))
        nearby = file.startswith(os.path.join(os.path.dirname(self._path), ""))
        return nearby and not installed and file != __file__

    def _send(self, answer: dict[str, Any]) -> None:
        print(json.dumps(answer), file=self._answers, flush=True)


if __name__ == "__main__":
    Runner(sys.argv[1]).run(int(sys.argv[2]), int(sys.argv[3]))
