"""Somebody else's bot, choosing the moves of one of our players."""

from collections.abc import Generator

from chagok.blocks.rotation import Spin
from chagok.bots.blocks.situation import Move, Situation
from chagok.bots.player import BotForfeit, Thinking
from chagok.bots.program import Program
from chagok.bots.tbp.messages import (
    Message,
    randomizer_of,
    read_message,
    read_move,
    write_message,
    write_move,
    write_start,
)
from chagok.core.problem import Problem, plain
from chagok.core.schema import brief
from chagok.core.slices import Sliced
from chagok.core.ticks import SECOND

START_SECONDS, ANSWER_SECONDS = 10, 5
THINK_TICKS = SECOND // 4  # between hearing of a position and being asked for a move
MOST_MESSAGES = 1000  # before an answer
MOST_MOVES = 200  # that are looked at in a suggestion
NAME_LENGTH = 24


class OutsideBot:
    is_loading = False  # no game waits for it to start

    def __init__(self, program: Program) -> None:
        self.name = ""
        self.thinking = False
        self._program = program
        self._ready = False
        self._believed: Situation | None = None  # what the bot takes the game to be

    def think(self, situation: Situation) -> Thinking:
        self.thinking = True
        try:
            if not self._ready:
                yield from self._greet(situation)
            self._catch_up(situation)
            yield THINK_TICKS
            self._program.send(write_message("suggest"))
            suggestion = yield from self._await("suggestion", ANSWER_SECONDS)
            moves = yield from _first_legal(suggestion.get("moves"), situation)
        except Problem as problem:
            self.close()
            raise BotForfeit("{cause}", cause=problem.phrase) from None
        finally:
            self.thinking = False
        self._program.send(write_message("play", move=write_move(moves[0])))
        self._believed = situation.after(moves[0])
        return moves

    def close(self) -> None:
        if self._believed:
            self._program.send(write_message("stop"))
        self._program.send(write_message("quit"))
        self._program.close()

    def _greet(self, situation: Situation) -> Generator[int | None, None, None]:
        info = yield from self._await("info", START_SECONDS)
        if isinstance(name := info.get("name"), str):
            self.name = plain(name[:NAME_LENGTH]).strip()
        self._program.send(write_message("rules", randomizer=randomizer_of(situation)["type"]))
        yield from self._await("ready", START_SECONDS)
        self._ready = True

    def _catch_up(self, situation: Situation) -> None:
        """The protocol has no word for garbage, so the game is started again after any."""
        believed, send = self._believed, self._program.send
        self._believed = situation
        if (
            believed
            and _state(believed) == _state(situation)
            and situation.queue.startswith(believed.queue)
        ):
            for letter in situation.queue[len(believed.queue) :]:
                send(write_message("new_piece", piece=letter))
            return
        if believed:
            send(write_message("stop"))
        send(write_start(situation))

    def _await(self, kind: str, seconds: int) -> Generator[int | None, None, Message]:
        ticks = messages = 0
        while ticks < seconds * SECOND:
            if (line := self._program.receive()) is None:
                ticks += 1
                yield 1
                continue
            if (messages := messages + 1) > MOST_MESSAGES:
                raise Problem("it sent more than {limit} messages unasked", limit=MOST_MESSAGES)
            message = _read(line)
            if message.get("type") == kind:
                return message
            if message.get("type") == "error":
                raise Problem("it cannot play: {reason}", reason=brief(message.get("reason")))
            yield None
        raise Problem("it sent no {message} in {seconds} seconds", message=kind, seconds=seconds)


def _read(line: str) -> Message:
    try:
        return read_message(line) if line.strip() else {}
    except Problem:
        raise Problem("it sent {line}, which is no JSON object", line=brief(line.strip())) from None


def _state(situation: Situation) -> object:
    """What the protocol tells a bot of a game, apart from the queue."""
    streaks = situation.streaks
    return situation.board.bits, situation.hold, streaks.combo, streaks.back_to_back >= 0


def _first_legal(listed: object, situation: Situation) -> Sliced[list[Move]]:
    """With the spin that was asked for, then with any that the place can be reached by."""
    if not isinstance(listed, list) or not listed:
        raise Problem("it suggested no move")
    fault: Problem | None = None
    for written in listed[:MOST_MOVES]:
        try:
            return _legal(read_move(written), situation)
        except Problem as problem:
            fault = fault or problem
        yield
    raise Problem("its move is illegal: {cause}", cause=fault and fault.phrase)


def _legal(move: Move, situation: Situation) -> list[Move]:
    if situation.allows(move):
        for found in situation.placements(move.piece.shape.letter):
            if found.cells == move.piece.cells:
                spins = dict.fromkeys((min(move.spin, found.spin), found.spin, Spin.NONE))
                return [Move(move.piece, spin) for spin in spins]
    raise Problem(
        "{type} {orientation} at {x}, {y} cannot be played", **write_move(move)["location"]
    )
