"""The replay file: a signature, a version, and then blocks.

    signature | version | header block | chunk block | chunk block | ...
    a block:  length | ~length | payload | checksum

The header is the match's set-up, and each chunk is a few seconds of inputs. A game appends chunks
as it is played, so a crash loses only the last one. Each block's checksum starts from the one
before, so none can be changed, dropped or moved unnoticed. docs/formats.md has every byte.
"""

import zlib
from typing import NamedTuple, NoReturn

from chagok.core import schema
from chagok.core.problem import Problem
from chagok.core.rules import FIRST_REVISION
from chagok.core.text import parse_json
from chagok.core.ticks import MINUTE, clock
from chagok.match.setup import Setup
from chagok.match.setup_table import read_setup, write_setup
from chagok.replay.numbers import read_number, write_number

# As in PNG, the odd bytes show when a transfer has treated the file as text.
SIGNATURE = b"\x89CHAGOK\r\n\x1a\n"
# Version 2 added later revisions, the modes' parameters, and modes not listed here.
VERSION = 3  # which added imported games
_MODES_OF_VERSION_1 = (
    *("marathon", "sprint", "ultra", "dig", "zen", "endless"),
    *("attack", "puzzle", "practice", "trial", "versus"),
)
MAX_REPLAY_BYTES = 32 * 1024 * 1024  # on disk, and again once inflated
MAX_BLOCK_BYTES = 0xFFFF
MAX_CHUNK_TICKS = MINUTE  # so that the time to check a file follows its size
# A block's payload starts with one of these, which says how the rest is packed.
_STORED, _DEFLATED = b"\0", b"\1"


class Chunk(NamedTuple):
    """A few seconds of inputs, and how things stood after them."""

    tick: int
    score: int
    ended: bool
    checksum: int
    inputs: bytes


class Replay(NamedTuple):
    """A file as it was read: its set-up, and every chunk that is whole."""

    setup: Setup
    chunks: tuple[Chunk, ...]
    size: int  # of the part that is whole
    crc: int  # the last whole block's checksum
    fault: Problem | None = None  # why the file goes no further
    cut: bool = False  # the fault is only that the last block is unfinished

    @property
    def ticks(self) -> int:
        return self.chunks[-1].tick if self.chunks else 0

    @property
    def ended(self) -> bool:
        return bool(self.chunks) and self.chunks[-1].ended


def pack_header(setup: Setup) -> tuple[bytes, int]:
    """The start of a file, and the checksum that its first chunk follows."""
    import json

    header = write_setup(setup)
    # A file has the oldest version that can hold it, so that an older release can open it too.
    is_old = "parameters" not in header and header["mode"] in _MODES_OF_VERSION_1
    is_old = is_old and setup.revision == FIRST_REVISION and not setup.chosen_seed
    version = 1 if is_old else 2
    if setup.mode.imported:
        version = 3
    block, crc = _pack(json.dumps(header, separators=(",", ":")).encode(), 0)
    return SIGNATURE + bytes([version]) + block, crc


def pack_chunk(chunk: Chunk, crc: int) -> tuple[bytes, int]:
    """A chunk's block, and its checksum. `crc` is that of the block before."""
    body = bytearray()
    for number in chunk.tick, chunk.score, chunk.ended, chunk.checksum:
        write_number(body, number)
    return _pack(bytes(body) + chunk.inputs, crc)


def _pack(body: bytes, crc: int) -> tuple[bytes, int]:
    payload = min(_STORED + body, _DEFLATED + zlib.compress(body, 9, -15), key=len)
    crc = zlib.crc32(payload, crc)
    return _length(len(payload)) + payload + crc.to_bytes(4, "big"), crc


def _length(size: int) -> bytes:
    """A length and its complement, which tell a damaged length from a cut file."""
    return (size << 16 | size ^ 0xFFFF).to_bytes(4, "big")


def read_replay(data: bytes) -> Replay:
    """All that is whole of a file. It is refused only when there is no header to go on."""
    _check_start(data)
    at, crc = len(SIGNATURE) + 1, 0
    try:
        body, at, crc = _unpack(data, at, crc)
        setup = read_setup(parse_json(body))
    except EOFError:
        raise Problem("cut short before the game begins") from None
    except Problem as problem:
        raise problem.at("header") from None

    chunks: list[Chunk] = []
    last, inflated = Chunk(0, 0, False, 0, b""), 0
    while at < len(data):
        try:
            body, after, next_crc = _unpack(data, at, crc)
            last = _read_chunk(body, last)
        except EOFError:
            cut = Problem("cut short after {time}", time=clock(last.tick))
            return Replay(setup, tuple(chunks), at, crc, cut, cut=True)
        except Problem as problem:
            return Replay(setup, tuple(chunks), at, crc, damaged(last.tick, problem))
        inflated += len(body)
        _check_size(inflated)
        chunks.append(last)
        at, crc = after, next_crc
    return Replay(setup, tuple(chunks), at, crc)


def damaged(tick: int, cause: Problem) -> Problem:
    return Problem("damaged or edited after {time}: {cause}", time=clock(tick), cause=cause.phrase)


def _check_start(data: bytes) -> None:
    _check_size(len(data))
    if not data:
        raise Problem("empty")
    if SIGNATURE.startswith(data):
        raise Problem("cut short before the game begins")
    if not data.startswith(SIGNATURE):
        if b"CHAGOK" in data[:40].replace(b"\0", b""):
            raise Problem("damaged by being saved or sent as text; copy it again as binary")
        raise Problem("not a Chagok replay")
    if not data[len(SIGNATURE)]:
        raise Problem("not a Chagok replay")
    schema.check_version(data[len(SIGNATURE)], VERSION)


def _check_size(size: int) -> None:
    if size > MAX_REPLAY_BYTES:
        raise Problem("larger than the limit of {limit} MB", limit=MAX_REPLAY_BYTES >> 20)


def _unpack(data: bytes, at: int, crc: int) -> tuple[bytes, int, int]:
    """The body of the block at `at`, where it ends, and its checksum. EOFError if it is cut."""
    size = int.from_bytes(data[at : at + 2], "big")
    if data[at : at + 4] != _length(size):
        _cut_or_damaged(data, at + 4)
    end = at + 4 + size
    payload = data[at + 4 : end]
    crc = zlib.crc32(payload, crc)
    if data[end : end + 4] != crc.to_bytes(4, "big"):
        _cut_or_damaged(data, end + 4)
    return _inflate(payload), end + 4, crc


def _cut_or_damaged(data: bytes, needed: int) -> NoReturn:
    """A check has failed, which needed this many bytes of the file.

    A power cut can leave zeros where the last write was going. That is the same as a cut file.
    """
    if len(data.rstrip(b"\0")) < needed:
        raise EOFError
    raise Problem("a checksum is wrong")


def _inflate(payload: bytes) -> bytes:
    if payload.startswith(_STORED):
        return payload[1:]
    inflater = zlib.decompressobj(-15)
    try:
        body = inflater.decompress(payload[1:], MAX_BLOCK_BYTES)
    except zlib.error:
        body = b""
    if not payload.startswith(_DEFLATED) or not inflater.eof:
        raise Problem("a block cannot be unpacked")
    return body


def _read_chunk(body: bytes, before: Chunk) -> Chunk:
    stream = iter(body)
    tick, score, ended, checksum = (read_number(stream) for _ in range(4))
    if before.ended or not 0 <= tick - before.tick <= MAX_CHUNK_TICKS:
        raise Problem("its times are out of order")
    return Chunk(tick, score, bool(ended), checksum, bytes(stream))
