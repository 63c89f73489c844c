"""The messages about leaderboards. A *run* is one game that is played for one of them.

    client                                            server
      |-- StartRun ------------------------------------->|  notes the time, in a signed ticket
      |<-- RunTicket: the seed --------------------------|
      |   ... the game is played ...                     |
      |-- EndRun: the replay's hash -------------------->|  notes the time, in a signed receipt
      |<-- RunReceipt -----------------------------------|
      |-- RunPart, RunPart, ... SendRun ---------------->|  plays the replay again
      |<-- RunResult ------------------------------------|

Only `EndRun` has to arrive at once. The replay can follow days later, since its hash shows that it
has not been changed. docs/protocol.md is the reference.
"""

from typing import Annotated, NamedTuple

from chagok.core.prng import MAX_SEED
from chagok.core.schema import Flag, ListOf, OneOf, PlayerName, ShortText, WholeNumber
from chagok.net.messages import MAX_NAME, MAX_NUMBER, OpenRecord
from chagok.net.reasons import MAX_VALUE
from chagok.progress.boards import BOARDS

MAX_RUN_BYTES = 128 * 1024  # of a replay, which is over an hour of fast play
PART_LETTERS = 6000  # of Base64
MAX_BOARD_ROWS = 50
TOKEN = ShortText(300)

_Number = Annotated[int, WholeNumber(0, MAX_NUMBER)]
_Board = Annotated[str, OneOf(*BOARDS)]
_Word = Annotated[str, ShortText(80)]
_Token = Annotated[str, TOKEN]


class ShowBoard(NamedTuple):
    board: _Board = "sprint"
    period: Annotated[str, OneOf("all", "month", "day")] = "all"
    day: _Word = ""  # the client's date, which says which daily challenge is today's


class StartRun(NamedTuple):
    board: _Board = "sprint"
    day: _Word = ""


class EndRun(NamedTuple):
    ticket: _Token = ""
    digest: _Word = ""  # the replay's SHA-256, in hexadecimal


class RunPart(NamedTuple):
    offset: _Number = 0  # in the Base64 of the whole replay
    text: Annotated[str, ShortText(PART_LETTERS)] = ""


class SendRun(NamedTuple):
    """The parts that have been sent make the whole replay."""

    ticket: _Token = ""
    receipt: _Token = ""


class BoardsOpen(NamedTuple):
    """The answer to the hello."""


class BoardRow(NamedTuple):
    place: _Number = 0
    name: Annotated[str, PlayerName(MAX_NAME)] = ""
    score: Annotated[int, WholeNumber(0, 2**53)] = 0
    ticks: _Number = 0
    own: Annotated[bool, Flag()] = False


class BoardView(NamedTuple):
    """The top of a leaderboard, and then the receiver's own row if that is further down."""

    asked: Annotated[ShowBoard, OpenRecord(ShowBoard())] = ShowBoard()
    rows: Annotated[
        tuple[BoardRow, ...], ListOf(OpenRecord(BoardRow()), 0, MAX_BOARD_ROWS + 1)
    ] = ()


class RunTicket(NamedTuple):
    board: _Board = "sprint"
    day: _Word = ""
    seed: Annotated[int, WholeNumber(0, MAX_SEED)] = 0
    ticket: _Token = ""


class RunReceipt(NamedTuple):
    ticket: _Token = ""
    receipt: _Token = ""


class RunResult(NamedTuple):
    """The run has counted, or else there is a reason. The places are those of the player's best."""

    ticket: _Token = ""
    reason: _Word = ""
    value: Annotated[str, ShortText(MAX_VALUE)] = ""
    text: Annotated[str, ShortText(600)] = ""  # as in `Refused`
    again: Annotated[bool, Flag()] = False  # it should be sent again later
    all_time: _Number = 0
    month: _Number = 0
