"""Making a replay of ours from each round of a TETR.IO file, and checking it against the file."""

from collections.abc import Callable
from typing import NamedTuple

from chagok.blocks.pieces import piece_set
from chagok.core.game import End
from chagok.core.inputs import Input
from chagok.core.slices import Sliced
from chagok.core.steps import Stop
from chagok.core.ticks import SECOND
from chagok.match.setup import Seat, Setup
from chagok.replay.recording import Recording
from chagok.tetrio.file import Player, ReplayFile, Totals, read_file
from chagok.tetrio.setup import nearest_mode, nearest_rules
from chagok.tetrio.well import Placement, Well

CHUNK_TICKS = 5 * SECOND  # a replay can be wound quickly only to the start of a chunk
CHUNK_INPUTS = 500
INPUTS_A_SLICE = 100
_ENDS = {"topout": End.BLOCK_OUT, "topout_clear": End.BLOCK_OUT, "garbagesmash": End.GARBAGE_OUT}


class ImportedPlayer(NamedTuple):
    place: int  # in the file's list for the round
    name: str
    placements: list[Placement]
    found: Totals  # by playing the keys
    recorded: Totals  # in the file

    @property
    def agrees(self) -> bool:
        return self.found == self.recorded


class ImportedRound(NamedTuple):
    number: int  # from 1
    title: str  # for its replay's name. It is the same whenever this file is imported
    setup: Setup
    replay: bytes
    ticks: int  # of play
    winners: list[int]
    players: list[ImportedPlayer]

    @property
    def agrees(self) -> bool:
        return all(player.agrees for player in self.players)


def import_file(
    data: bytes, report: Callable[[int, int], None] = lambda done, rounds: None
) -> Sliced[list[ImportedRound]]:
    """The whole file is checked before any of it is played. `report` hears of each round."""
    file = yield from read_file(data)
    rounds = []
    for number, players in enumerate(file.rounds, 1):
        report(number - 1, len(file.rounds))
        if players:
            rounds.append((yield from _import_round(file, number, players)))
    return rounds


def _import_round(file: ReplayFile, number: int, players: list[Player]) -> Sliced[ImportedRound]:
    seat_of = {player.options.gameid: seat for seat, player in enumerate(players)}
    seats, wells = [], []
    for player in players:
        rules = nearest_rules(player.options)
        seats.append(Seat(rules, player.options.seed % 2**32, level=1, name=player.name))
        wells.append(Well(player, piece_set(rules), file.played, seat_of))
        yield from wells[-1].play()
    imported = list(map(_checked, players, wells))
    differs = sum([1 << seat for seat, player in enumerate(imported) if not player.agrees])
    mode = nearest_mode(players[0].options, len(players))
    mode = mode.with_values(round=number, differs=differs)
    # Not scored, and with a chosen seed: so it stays out of the scores and the player's history.
    setup = Setup(mode, tuple(seats), mode.countdown, scored=False, chosen_seed=True)
    recording = Recording.begin(setup)
    replay = yield from _record(recording, _inputs(setup, players, wells))
    match, title = recording.match, f"tetrio-{file.identity}-{number:03}"
    ticks = match.tick - setup.countdown
    return ImportedRound(number, title, setup, replay, ticks, match.winners or [], imported)


def _checked(player: Player, well: Well) -> ImportedPlayer:
    tally = well.tally
    # In a game that has no garbage, such as a sprint, TETR.IO may not count attacks.
    attack = tally.attack if player.options.hasgarbage or player.totals.attack else 0
    found = Totals(tally.pieces, tally.lines, attack)
    return ImportedPlayer(player.place, player.name, well.placements, found, player.totals)


def _inputs(setup: Setup, players: list[Player], wells: list[Well]) -> list[tuple[int, int, Input]]:
    """Every well's steps, each after its tick and its seat, in order of time."""
    inputs: list[tuple[int, int, Input]] = []
    stops = _stops(players, wells)
    for seat, (player, well) in enumerate(zip(players, wells, strict=True)):
        inputs.append((0, seat, well.first_pieces))
        inputs += [(setup.countdown + frame, seat, step) for frame, step in well.steps]
        if seat in stops:
            end = _end_of(player, well, is_alone=len(players) == 1)
            inputs.append((setup.countdown + stops[seat], seat, Stop(end.value)))
    return sorted(inputs, key=lambda timed: timed[0])


def _stops(players: list[Player], wells: list[Well]) -> dict[int, int]:
    """The frame at which each well ends, by seat. The winner's never does.

    The players' clocks differ a little, so the winner may place a piece after the loser's last
    frame. A round stops as soon as it is decided, so the wells that decide it wait for that piece.
    """
    seats = range(len(players))
    survivors = [seat for seat in seats if players[seat].survived]
    has_winner = len(players) > 1 and len(survivors) == 1
    last_pieces = [well.placements[-1].frame if well.placements else 0 for well in wells]
    stops = {
        seat: wells[seat].frame if wells[seat].blocked else players[seat].frames
        for seat in seats
        if not (has_winner and seat in survivors)
    }
    stops = {seat: max(frame, last_pieces[seat]) for seat, frame in stops.items()}
    deciding = sorted(stops, key=stops.__getitem__)[-1 if has_winner else -2 :]
    return stops | dict.fromkeys(deciding, max(*stops.values(), *last_pieces))


def _end_of(player: Player, well: Well, is_alone: bool) -> End:
    """A sprint that reaches its goal has ended by itself."""
    if player.ending in _ENDS:
        return _ENDS[player.ending]
    if well.blocked:
        return End.BLOCK_OUT
    if player.ending == "clear" and player.options.objective_type == "timed":
        return End.TIME_UP
    reached_goal = player.ending == "clear" and player.totals.lines == well.tally.lines
    return End.GOAL if reached_goal and is_alone else End.RETIRED


def _record(recording: Recording, inputs: list[tuple[int, int, Input]]) -> Sliced[bytes]:
    match, chunks, chunk_tick = recording.match, [], 0
    for number, (tick, seat, given) in enumerate(inputs, 1):
        if tick > match.tick:
            recording.advance(tick - match.tick)
        recording.apply(seat, given)
        if number % CHUNK_INPUTS == 0 or tick >= chunk_tick + CHUNK_TICKS:
            chunks.append(recording.take())
            chunk_tick = tick
        if number % INPUTS_A_SLICE == 0:
            yield
    recording.advance(1)  # a round is decided one tick late
    return b"".join([*chunks, recording.take()])
