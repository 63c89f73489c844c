"""One player's area from frame to frame: its parts, with the effects that move among them."""

from collections.abc import Sequence

from chagok.gfx.effects import Effects, Flashes
from chagok.gfx.feats import FeatWords
from chagok.gfx.images import Stamp, Target
from chagok.gfx.player import PlayerLayout
from chagok.gfx.text import Font
from chagok.ui.scene.game import Cue, FallingCells, MovingPiece, PlayerArea


class LivePlayer:
    """For each frame, call `see`, and then `back` and `front`."""

    def __init__(
        self, font: Font, layout: PlayerLayout, player: PlayerArea, flashes: Flashes
    ) -> None:
        self._layout = layout
        self._effects = Effects(font, layout, flashes)
        self._feats = FeatWords(font, layout, player.feat)
        self._now, self._reduced_motion = 0.0, False
        self._take(player)

    def _take(self, player: PlayerArea) -> None:
        self._player = player
        self._around = self._layout.around(player)
        self.targets: list[Target] = self._layout.cell_targets(player.well)

    def see(
        self, player: PlayerArea, cues: Sequence[Cue], now: float, reduced_motion: bool
    ) -> None:
        self._now, self._reduced_motion = now, reduced_motion
        if player != self._player:
            self._take(player)
        if cues:
            self._effects.start(cues, now, reduced_motion)

    @property
    def busy(self) -> bool:
        return self._effects.busy(self._now) or self._feats.busy(self._now)

    def back(self, piece: MovingPiece | None, falling: FallingCells | None) -> list[Stamp]:
        layout, player, now = self._layout, self._player, self._now
        stack, dip = (
            layout.stack(player.well, self._effects.still_to_rise(now)),
            self._effects.nudge(now),
        )
        if dip:
            stack = [Stamp(x, y + dip, image, alpha, crop) for x, y, image, alpha, crop in stack]
        well = layout.frame(player, dip) + stack
        words = self._feats.stamps(player.feat, now, self._reduced_motion)
        return self._around + well + words + (layout.moving_piece(piece, falling) if piece else [])

    def front(self) -> list[Stamp]:
        """What may lie over a neighbour."""
        banner = self._player.banner
        return self._effects.stamps(self._now) + (self._layout.banner(banner) if banner else [])
