"""The bots' files that one command runs. It starts them, and at the end shows what they printed."""

import contextlib
import os
import sys
import time
from collections.abc import Iterable, Iterator

from chagok.bots.file_bot import SLEEP_SECONDS, FileBot
from chagok.bots.program import BotFile, Command
from chagok.cli.common import Context
from chagok.core.problem import plain
from chagok.hosts.bot_process import BotLog, start_bot_file
from chagok.hosts.program import ChildProgram


class OutsideBots:
    """Starts any outside bot, whether it is a command or a file."""

    def __init__(self, context: Context) -> None:
        self._context = context
        self._logs: dict[BotFile, BotLog] = {}
        self._loaded: dict[BotFile, ChildProgram] = {}  # and not yet given to a game
        self._latest: dict[BotFile, ChildProgram] = {}

    def load(self, file: BotFile) -> None:
        """Raise a Problem if the file fails at once. So a slip of the pen never costs a match."""
        log = os.path.join(self._context.folders.bot_logs, f"{file.name}.log")
        self._logs[file] = BotLog(log)
        program = self.start(file)
        bot = FileBot(program, lambda: time.sleep(SLEEP_SECONDS))
        for _ in bot.load():
            pass
        if bot.fault:
            raise bot.fault
        self._loaded[file] = program

    def start(self, command: Command) -> ChildProgram:
        """Each game has a new process, which reads the file again."""
        if isinstance(command, str):
            return ChildProgram(command)
        if command in self._loaded:
            return self._loaded.pop(command)
        self._latest[command] = start_bot_file(command.path, self._logs[command])
        return self._latest[command]

    def close(self) -> None:
        for program in self._latest.values():
            program.close()
        for file, program in self._latest.items():
            program.wait_until_closed()
            with contextlib.suppress(OSError):
                self._show_printed(file, self._logs[file])

    def _show_printed(self, file: BotFile, log: BotLog) -> None:
        say, lines = self._context.say, log.last_lines()
        if not lines:
            return
        if log.is_kept:
            heading = say("The last lines from {name} (more in {path}):")
        else:
            heading = say("The last lines from {name} ({path} cannot be written):")
        print(plain(heading.format(name=file.name, path=log.path)), file=sys.stderr)
        for line in lines:
            print(f"  {plain(line)}", file=sys.stderr)


@contextlib.contextmanager
def outside_bots(context: Context, commands: Iterable[Command]) -> Iterator[OutsideBots]:
    with contextlib.closing(OutsideBots(context)) as bots:
        for command in commands:
            if isinstance(command, BotFile):
                bots.load(command)
        yield bots
