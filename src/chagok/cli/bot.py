"""`chagok bot`: bots with no screen."""

import argparse
import contextlib
import errno
import os
import time
from collections.abc import Callable
from typing import Any

from chagok.bots.engine.client import Engine
from chagok.bots.engine.support import rules_for_engine
from chagok.bots.file_bot import SLEEP_SECONDS
from chagok.bots.game_bot import TOP_LEVEL
from chagok.bots.match_bots import MatchBots
from chagok.bots.program import Command, Program
from chagok.bots.trial import outcome, piece_limit, solo_trial, versus_trial
from chagok.cli import interrupt
from chagok.cli.bot_files import outside_bots
from chagok.cli.bot_starter import write_starter
from chagok.cli.common import Context, complain, print_json, print_text, refuse, refuse_with
from chagok.cli.engine import engine_for
from chagok.cli.mode_options import MODE_OPTIONS, add_mode_options, chosen_mode
from chagok.cli.opponents import Player, paced, read_bot, read_opponents, seated
from chagok.cli.progress import ShowProgress, progress_bar
from chagok.core.problem import N_, Problem, Translate
from chagok.core.schema import OneOf, WholeNumber, word
from chagok.core.ticks import SECOND
from chagok.match.games import GAMES
from chagok.match.setup import ANY_BOT_LEVEL, SEED, Setup
from chagok.modes.catalogue import TRIAL, modes_for
from chagok.replay.recording import Recording
from chagok.storage.files import reason, unused_path, write_atomically, writing
from chagok.storage.replays import SUFFIX
from chagok.storage.rule_file import rules_for
from chagok.ui.views.words import forfeit_of

EXAMPLE = (
    "chagok bot blocks --games 5 --pieces 500 --save replays\n"
    "  chagok bot chains --level 6 --vs bot:4 --games 40 --json\n"
    "  chagok bot new blocks mine.py\n"
    "  chagok bot blocks --bot py:mine.py --vs bot:3\n"
    "  chagok bot blocks --tbp"
)
GAME_COUNT = WholeNumber(1, 100_000)
_PLAY_OPTIONS = (
    "games",
    "pieces",
    "seed",
    "save",
    "json",
    *MODE_OPTIONS,
    "rules",
    "vs",
    "vs_game",
    "bot",
    "pace",
)


def configure(parser: argparse.ArgumentParser, say: Translate) -> None:
    add = parser.add_argument
    add("game", metavar="|".join(GAMES), help=say("the game; or `new GAME FILE` writes a bot"))
    add("more", nargs="*", help=argparse.SUPPRESS)
    add("--level", metavar="1-11", help=say("how well it plays; 10 unless told"))
    add("--bot", metavar="py:FILE", help=say("let a bot of your own play instead"))
    add("--pace", metavar="1-10", help=say("a bot's file plays as fast as this level"))
    add("--games", metavar="N", help=say("how many games"))
    add("--pieces", metavar="N", help=say("stop each game after so many pieces"))
    add("--seed", metavar="N", help=say("the first game's seed; the others count up from it"))
    add_mode_options(parser, say, say("such as dig; without it there is no goal"))
    add("--rules", metavar="NAME|FILE", help=say("a rule set, or a file from `chagok rules`"))
    add("--vs", metavar="bot:N|py:FILE|tbp:COMMAND", action="append", help=say("an opponent"))
    add("--vs-game", metavar="|".join(GAMES), help=say("the opponents' game"))
    add("--save", metavar="DIR", help=say("keep each game's replay in this folder"))
    add("--json", action="store_true", default=None, help=say("print one JSON object a game"))
    add("--tbp", action="store_true", help=say("speak the Tetris Bot Protocol on stdin and stdout"))


def run(context: Context, options: argparse.Namespace) -> int:
    if word(options.game) == "new":
        refuse_with("bot new", options, "level", "tbp", *_PLAY_OPTIONS)
        write_starter(options.more, context.say)
        return 0
    game = OneOf(*GAMES).read(options.game, "bot")
    if options.more:
        raise Problem("not expected here; a bot's file goes after --bot py:").at(options.more[0])
    level = TOP_LEVEL if options.level is None else options.level
    level = int(ANY_BOT_LEVEL.read(level, "--level"))
    if options.tbp:
        from chagok.bots.tbp.messages import suits
        from chagok.cli.tbp import serve

        if not suits(GAMES[game].default_rules):
            raise Problem("this is for Blocks").at("--tbp")
        refuse(options, _PLAY_OPTIONS, N_("the frontend decides this"))
        return serve(level, context.say)
    if options.bot is not None:
        refuse_with("--bot", options, "level")
    player = Player(level) if options.bot is None else read_bot(options.bot)
    setup, commands = _setup(game, player, options)
    games = int(GAME_COUNT.read(1 if options.games is None else options.games, "--games"))
    first = int.from_bytes(os.urandom(4)) if options.seed is None else options.seed
    first = int(WholeNumber(0, SEED.high - games + 1).read(first, "--seed"))
    pieces = piece_limit(setup, options.pieces, "--pieces")
    if options.save is not None:
        _prepare(options.save)
    with (
        outside_bots(context, commands.values()) as outside,
        engine_for(rules_for_engine(setup), context.say) as engine,
    ):
        run = _Run(context.say, options.save, commands, outside.start, pieces, games)
        for seed in range(first, first + games):
            result = run.play(setup.reseeded(seed), engine)
            if options.json:
                print_json(result, indent=None)
            else:
                print_text(_line(result, context.say))
        if games > 1 and not options.json:
            print_text(_summary(run.results, context.say))
    return 0


def _setup(
    game: str, first: Player, options: argparse.Namespace
) -> tuple[Setup, dict[int, Command]]:
    rules = rules_for(game, options.rules)
    if options.vs is None:
        refuse(options, ("vs_game",), N_("this is for a match; add --vs"))
        modes = {name: mode for name, mode in modes_for(rules).items() if mode.bots_can_play}
        setup = solo_trial(rules, first.bot, 0, chosen_mode(options, modes, TRIAL))
        return seated(setup, paced([first], options))
    refuse(options, MODE_OPTIONS, N_("this is for a game played alone"))
    opponents = read_opponents(options.vs)
    if not all(opponent.bot for opponent in opponents):
        raise Problem("only bots can play with no screen").at("--vs")
    other = game if options.vs_game is None else OneOf(*GAMES).read(options.vs_game, "--vs-game")
    everyone = [rules, *[rules if other == game else rules_for(other, None)] * len(opponents)]
    setup = versus_trial(everyone, [first.bot] * len(everyone), 0)
    return seated(setup, paced([first, *opponents], options))


def _prepare(folder: str) -> None:
    try:
        os.makedirs(folder, exist_ok=True)
    except OSError as error:
        raise Problem("cannot be written: {reason}", reason=reason(error)).at(
            folder or "--save"
        ) from None
    if not os.access(folder, os.W_OK):
        raise Problem("cannot be written: {reason}", reason=os.strerror(errno.EACCES)).at(folder)


class _Run:
    """One game after another, with a progress bar."""

    def __init__(
        self,
        say: Translate,
        folder: str | None,
        commands: dict[int, Command],
        start: Callable[[Command], Program],
        pieces: int | None,
        games: int,
    ) -> None:
        self._say, self._folder, self._commands = say, folder, commands
        self._start, self._pieces, self._games = start, pieces, games
        self.results: list[dict[str, Any]] = []

    def play(self, setup: Setup, engine: Engine | None) -> dict[str, Any]:
        recording, saved = Recording.begin(setup), None

        def sleep() -> None:
            stop_if_asked()
            time.sleep(SLEEP_SECONDS)

        bots = MatchBots(recording, self._commands, self._start, engine=engine, sleep=sleep)
        with (
            contextlib.closing(bots),
            interrupt.held_back() as stop_if_asked,  # half a move would spoil the replay
            progress_bar() as show_progress,
        ):
            began = time.monotonic()
            try:
                self._play_out(recording, bots, stop_if_asked, show_progress)
            finally:  # a game that is interrupted is kept too
                seconds = round(time.monotonic() - began, 3)
                saved = self._folder and _save(recording, self._folder)
        result = outcome(recording.match) | {"level": setup.seats[0].bot, "seconds": seconds}
        for seat, problem in bots.forfeits():
            name = bots.names().get(seat, setup.seats[seat].name)
            complain(forfeit_of(name, problem), self._say)
            result["forfeit"] = problem.phrase.render(self._say)
        self.results.append(result | ({"replay": saved} if saved else {}))
        return self.results[-1]

    def _play_out(
        self,
        recording: Recording,
        bots: MatchBots,
        stop_if_asked: Callable[[], None],
        show_progress: ShowProgress,
    ) -> None:
        match, tick = recording.match, 0
        game, done = match.games[0], len(self.results)
        for _ in bots.play_out(self._pieces):
            stop_if_asked()
            if bots.waiting_for_outside_bot:  # an outside bot needs real time
                time.sleep((match.tick - tick) / SECOND)
            tick = match.tick
            part = game.pieces / self._pieces if self._pieces else match.setup.mode.part_done(game)
            label = self._say(N_("game {number} of {games}, {pieces} pieces")).format(
                number=done + 1, games=self._games, pieces=game.pieces
            )
            show_progress((done + part) / self._games, label)


def _save(recording: Recording, folder: str) -> str:
    seat = recording.match.setup.seats[0]
    who = seat.name or f"level{seat.bot}"
    stem = os.path.join(folder, f"{seat.rules.game}-{who}-seed{seat.seed}")
    path = unused_path(stem, SUFFIX)
    with writing(path):
        write_atomically(path, recording.take())
    return path


def _line(result: dict[str, Any], say: Translate) -> str:
    parts = [
        say("Seed {seed}: {pieces} pieces, score {score}, attack {attack}").format_map(result),
        *([say("longest chain {max_chain}").format_map(result)] if "max_chain" in result else []),
        say("{seconds:.1f} s").format_map(result),
    ]
    if result.get("won", False) is None:
        parts.append(say("undecided"))
    elif "won" in result:
        parts.append(say("won") if result["won"] else say("did not win"))
    elif result["topped_out"]:
        parts.append(say("topped out"))
    return ", ".join(parts)


def _summary(results: list[dict[str, Any]], say: Translate) -> str:
    def total(key: str) -> float:
        return float(sum(result.get(key) or 0 for result in results))

    pieces = total("pieces") or 1
    line = say("{games} games: {attack:.2f} attack and {seconds:.3f} s a piece").format(
        games=len(results), attack=total("attack") / pieces, seconds=total("seconds") / pieces
    )
    if "won" in results[0]:
        return f"{line}, {int(total('won'))} {say('won')}"
    return f"{line}, {int(total('topped_out'))} {say('topped out')}"
