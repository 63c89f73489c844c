"""Which sounds a frame calls for: from its cues, and from how its scene differs from the last."""

from collections.abc import Sequence

from chagok.audio.sounds import LONGEST_CHAIN
from chagok.core import events
from chagok.ui.scene.game import Cue, GameScene, PlayerArea, Scene
from chagok.ui.scene.page import Menu, Page, Tone, selectable_in

RIVAL_VOLUME = 0.45
PIECES_TO_CALM_DOWN = 4  # so that the music does not change back and forth with each piece
_SOUNDS: dict[type, str] = {
    events.Moved: "move",
    events.Turned: "turn",
    events.Held: "hold",
    events.Locked: "lock",
    events.Spun: "spin",
    events.Burst: "burst",
    events.GarbageRose: "garbage",
    events.NuisanceFell: "garbage",
}


class SoundChooser:
    def __init__(self) -> None:
        self.music = False  # whether it should be playing
        self._tense_for = 0  # pieces
        self._selection: object = None
        self._player: PlayerArea | None = None

    @property
    def tense(self) -> bool:
        """Whether the player's stack is high, or has only just come down."""
        return self._tense_for > 0

    def sounds(self, scene: Scene, cues: Sequence[Cue] = ()) -> dict[str, float]:
        """Each sound's name, and its volume."""
        self.music = isinstance(scene, GameScene) and scene.running
        sounds = {}
        if self._selection_changed(scene if isinstance(scene, Page) else scene.still.dialog):
            sounds["choose"] = 1.0
        if isinstance(scene, Page):
            self._player, self._tense_for = None, 0
            return sounds
        for cue in cues:
            if cue.own and isinstance(cue.event, events.Locked) and self._tense_for:
                self._tense_for -= 1
            name = _sound_of(cue.event)
            if name and cue.own:
                sounds[name] = 1.0
            elif isinstance(cue.event, events.Cleared | events.ChainStep):
                sounds.setdefault(name, RIVAL_VOLUME)  # a rival's other sounds would be a din
        own = [number for number, animation in enumerate(scene.animations) if animation.own]
        if own:
            sounds |= dict.fromkeys(self._announcements(scene.still.players[own[0]]), 1.0)
        return sounds

    def _selection_changed(self, page: Page | None) -> bool:
        """Whether a list's selection has moved, or the selected item has a new value."""
        before = self._selection
        listed = selectable_in(page.parts) if page else None
        item = listed.items[listed.selected] if isinstance(listed, Menu) else None
        self._selection = listed and (listed.selected, item)
        return bool(before and self._selection and before != self._selection)

    def _announcements(self, player: PlayerArea) -> list[str]:
        """The sounds for a high stack, the countdown and the result."""
        before, self._player = self._player, player
        names = []
        if player.well.danger:
            self._tense_for = PIECES_TO_CALM_DOWN
            if not (before and before.well.danger):
                names.append("danger")
        elif player.banner:  # a game is about to begin, or is over
            self._tense_for = 0
        banner, earlier = player.banner, before.banner if before else None
        if banner and banner != earlier:
            verdict = "lose" if banner.tone is Tone.BAD else "win"
            names.append("count" if banner.text.isdecimal() else verdict)
        elif earlier and earlier.text.isdecimal() and not banner:
            names.append("go")
        return names


def _sound_of(event: events.Event) -> str:
    """Empty for an event that makes no sound."""
    if isinstance(event, events.Cleared):
        return f"clear{min(event.lines, 4)}"
    if isinstance(event, events.ChainStep):
        return f"chain{min(event.number, LONGEST_CHAIN)}"
    return _SOUNDS.get(type(event), "")
