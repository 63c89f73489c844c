"""Attacks, as comets that fly from one well to another's meter."""

from math import pi, sin
from typing import NamedTuple

from chagok.gfx.blobs import spot
from chagok.gfx.images import OPAQUE, Stamp, Words
from chagok.gfx.player import PlayerLayout
from chagok.gfx.style import GOLD, THREAT
from chagok.gfx.text import Font
from chagok.ui.scene.game import Flight, PlayerArea

SECONDS = 0.4
TAIL, TAIL_GAP = 5, 0.035  # how many dots follow a comet, and how far behind each is in time
MOST_COMETS = 8
HEAVY = 4  # rows, from which a comet is large


class Comet(NamedTuple):
    began: float
    start: tuple[int, int]
    end: tuple[int, int]
    size: int
    label: Words


class Comets:
    def __init__(
        self, font: Font, layouts: list[PlayerLayout], players: tuple[PlayerArea, ...]
    ) -> None:
        """What the players have already sent does not fly, or a resize would send it again."""
        self._font, self._layouts = font, layouts
        self._seen = [player.flights for player in players]
        self._flying: list[Comet] = []

    @property
    def busy(self) -> bool:
        return bool(self._flying)

    def stamps(self, players: tuple[PlayerArea, ...], now: float) -> list[Stamp]:
        for number, player in enumerate(players):
            for flight in player.flights:
                if flight not in self._seen[number]:
                    self._flying.append(self._launch(players, number, flight, now))
            self._seen[number] = player.flights
        self._flying = [each for each in self._flying if now < each.began + SECONDS][-MOST_COMETS:]
        stamps = []
        for comet in self._flying:
            stamps += self._draw(comet, (now - comet.began) / SECONDS)
        return stamps

    def _launch(
        self, players: tuple[PlayerArea, ...], sender: int, flight: Flight, now: float
    ) -> Comet:
        well = players[sender].well
        start = self._layouts[sender].at(well.width / 2, min(len(well.rows), well.height - 1))
        end = self._layouts[flight.target].meter_top(players[flight.target])
        weight = flight.amount / well.width if well.round else flight.amount  # roughly, in rows
        size = round(self._layouts[0].unit * (1.9 if weight >= HEAVY else 1.3))
        label = Words(str(flight.amount), max(self._font.smallest, size // 2), 0x401000)
        return Comet(now, start, end, size, label)

    def _draw(self, comet: Comet, progress: float) -> list[Stamp]:
        stamps = []
        for behind in range(TAIL, -1, -1):
            if progress >= behind * TAIL_GAP:
                x, y = _on_the_way(comet, progress - behind * TAIL_GAP)
                size = max(2, comet.size * (TAIL + 2 - behind) // (TAIL + 2))
                dot = spot(THREAT, size, 1, OPAQUE)
                stamps.append(Stamp(x - size // 2, y - size // 2, dot, OPAQUE - 40 * behind))
        (x, y), size = _on_the_way(comet, progress), comet.size
        core = Stamp(x - size // 2, y - size // 2, spot(GOLD, size, 0.76, OPAQUE))
        return [*stamps, core, self._font.centred(comet.label, x, y)]


def _on_the_way(comet: Comet, progress: float) -> tuple[int, int]:
    """It flies in an arc, as if it had been thrown."""
    (x, y), (end_x, end_y) = comet.start, comet.end
    lift = 0.22 * abs(end_x - x) * sin(pi * progress)
    return round(x + (end_x - x) * progress), round(y + (end_y - y) * progress - lift)
