"""Playing a replay's inputs again."""

from chagok.core.problem import Problem
from chagok.match.match import Match
from chagok.match.practice import start_match
from chagok.replay.format import Chunk, Replay, damaged
from chagok.replay.inputs import read_inputs


def rerun(replay: Replay) -> Match:
    """The match after every whole chunk, each checked against what was recorded."""
    match = start_match(replay.setup)
    for chunk in replay.chunks:
        play_chunk(match, chunk)
    return match


def play_chunk(match: Match, chunk: Chunk) -> None:
    """Play one chunk's inputs. Raises a Problem unless they lead where the chunk says."""
    start = match.tick
    try:
        for wait, seat, given in read_inputs(chunk.inputs, len(match.games)):
            if wait:
                if match.tick + wait > chunk.tick:
                    raise Problem("its times are out of order")
                match.advance(wait)
            match.apply(seat, given)
        match.advance(chunk.tick - match.tick)
        found = match.tick, match.games[0].score, bool(match.end), match.checksum()
        if found != (chunk.tick, chunk.score, chunk.ended, chunk.checksum):
            raise Problem("its keys do not lead to the game that it recorded")
    except Problem as problem:
        raise damaged(start, problem) from None
