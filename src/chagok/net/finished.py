"""A match that is over, as a server keeps it. It has all that is needed to make the replay."""

from typing import Any, NamedTuple

from chagok.match.games import rules_label
from chagok.net.encoding import FROM_SERVER, decode
from chagok.net.messages import Moves, Verdict
from chagok.net.pairing import Terms
from chagok.net.referee import Referee
from chagok.net.replay_writer import ReplayWriter
from chagok.net.track import RoundRecord
from chagok.replay.report import played_ticks


class FinishedSeat(NamedTuple):
    player: int  # their account, or 0
    name: str
    bot: int  # its level, if it is one of the server's
    team: int
    rules: str
    rounds: int  # won
    won: bool
    forfeit: str  # the reason, if they did


class FinishedMatch(NamedTuple):
    kind: str  # room, quick, ranked or event
    mode: str
    first_to: int
    seats: tuple[FinishedSeat, ...]
    messages: tuple[bytes, ...]  # what a spectator who came at the end would be sent
    ladder: str = ""  # only if it was ranked
    event: str = ""


def finished_match(
    referee: Referee, kind: str, accounts: list[int], terms: Terms | None, now: float
) -> FinishedMatch:
    """`accounts` has each seat's, or 0. `terms` are those of a match that the server arranged."""
    match, setup = referee.match, referee.start.setup
    messages = tuple(referee.catch_up(None, now))
    seats = [
        FinishedSeat(
            player=accounts[number],
            name=seat.name,
            bot=seat.bot,
            team=seat.team,
            rules=rules_label(seat.rules, setup.revision),  # which marks a host's changes
            rounds=match.wins[number],
            won=number in (match.winners or ()),
            forfeit=referee.why_forfeited(number),
        )
        for number, seat in enumerate(setup.seats)
    ]
    finished = FinishedMatch(kind, setup.mode.name, setup.first_to, tuple(seats), messages)
    return finished._replace(ladder=terms.ladder, event=terms.event) if terms else finished


class Replayed(NamedTuple):
    """What comes of playing a match again."""

    data: bytes  # the replay's file
    ticks: int  # of play
    figures: list[dict[str, Any]]  # each seat's totals


def replayed(messages: tuple[bytes, ...]) -> Replayed:
    """Make the replay with the clients' own writer, so that it has the same bytes as theirs."""
    start, *others = (decode(data, FROM_SERVER) for data in messages)
    rounds: list[RoundRecord] = []
    for message in others:
        if type(message) is Moves:
            if message.round == len(rounds):
                rounds.append(RoundRecord(message.round, len(start.members)))
            track = rounds[-1].tracks[message.seat]
            rounds[-1].inputs[message.seat] = track.new_inputs(message)
            track.extend(message, rounds[-1].inputs[message.seat])
        elif type(message) is Verdict:
            rounds[-1].verdict = message
    writer = ReplayWriter(start.setup, rounds)
    while writer.behind:
        writer.work()
    return Replayed(writer.data(), played_ticks(writer.match), writer.match.all_totals())
