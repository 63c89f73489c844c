"""Which sounds a scene calls for, given the one before."""

from chagok.audio.sounds import LONGEST_CHAIN
from chagok.ui.scene.game import Cue, Event, GameScene, PlayerArea, Scene
from chagok.ui.scene.page import Menu, Page, Table, Tone

RIVAL_VOLUME = 0.45
_OF_RIVALS = (Event.CLEAR, Event.CHAIN)  # their every key would be a din


class SoundChooser:
    def __init__(self) -> None:
        self.music = False  # whether it should be playing
        self._choice: object = None
        self._player: PlayerArea | None = None

    def sounds(self, scene: Scene) -> dict[str, float]:
        """Each with its volume."""
        self.music = isinstance(scene, GameScene) and scene.running
        heard = self._choosing(scene if isinstance(scene, Page) else scene.still.dialog)
        if isinstance(scene, Page):
            self._player = None
            return heard
        for animation in sorted(scene.animations, key=lambda animation: animation.own):
            for cue in animation.cues:
                if animation.own or cue.event in _OF_RIVALS:
                    heard[_name(cue)] = 1.0 if animation.own else RIVAL_VOLUME
        if scene.animations:
            own = next(seat for seat, animation in enumerate(scene.animations) if animation.own)
            heard |= dict.fromkeys(self._changes(scene.still.players[own]), 1.0)
        return heard

    def _choosing(self, page: Page | None) -> dict[str, float]:
        before = self._choice
        lists = [part for part in (page.parts if page else ()) if isinstance(part, Menu | Table)]
        self._choice = [
            (part.selected, isinstance(part, Menu) and part.items[part.selected]) for part in lists
        ]
        return {"choose": 1.0} if before and self._choice and before != self._choice else {}

    def _changes(self, player: PlayerArea) -> list[str]:
        before, self._player, banner = self._player, player, player.banner
        names = ["danger"] * (player.well.danger and not (before and before.well.danger))
        earlier = before.banner if before else None
        if banner and banner != earlier:
            verdict = "lose" if banner.tone is Tone.BAD else "win"
            names.append("count" if banner.text.isdecimal() else verdict)
        elif earlier and earlier.text.isdecimal() and not banner:
            names.append("go")
        return names


def _name(cue: Cue) -> str:
    if cue.event is Event.CLEAR:
        return f"clear{min(cue.amount, 4)}"
    if cue.event is Event.CHAIN:
        return f"chain{min(cue.amount, LONGEST_CHAIN)}"
    return "garbage" if cue.event is Event.NUISANCE else cue.event.value
