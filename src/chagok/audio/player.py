"""Making the sounds in spare moments, and having a host's speaker play them."""

from collections.abc import Sequence
from typing import Protocol

from chagok.audio.chooser import SoundChooser
from chagok.audio.music import music
from chagok.audio.sounds import SOUNDS
from chagok.audio.synth import pcm
from chagok.core.slices import Sliced
from chagok.ui.scene.game import Cue, Scene
from chagok.ui.stored.settings import Window

MUSIC = "music"


class Speaker(Protocol):
    """Volumes are from 0 to 1."""

    def load(self, name: str, samples: bytes) -> None: ...

    def play(self, name: str, volume: float) -> None: ...

    def loop(self, name: str, volume: float) -> None:
        """Play a sound over and over. A volume of 0 pauses it."""


class SoundPlayer:
    def __init__(self, speaker: Speaker) -> None:
        self._speaker, self._chooser = speaker, SoundChooser()
        self._made: set[str] = set()
        self._making = self._make()
        self._loudness = 0.0  # of the music

    @property
    def ready(self) -> bool:
        return MUSIC in self._made

    def work(self) -> None:
        """Make a little more of the sounds."""
        next(self._making, None)

    def _make(self) -> Sliced[None]:
        for name, make in SOUNDS.items():
            self._speaker.load(name, pcm(make()))
            self._made.add(name)
            yield
        self._speaker.load(MUSIC, (yield from music()))
        self._made.add(MUSIC)

    def play(self, scene: Scene, cues: Sequence[Cue], settings: Window) -> None:
        """Call this once for each frame."""
        for name, volume in self._chooser.sounds(scene, cues).items():
            if settings.effects and not settings.mute and name in self._made:
                self._speaker.play(name, volume * settings.effects / 100)
        wanted = self.ready and self._chooser.music and not settings.mute
        loudness = settings.music / 100 if wanted else 0.0
        if loudness != self._loudness:
            self._loudness = loudness
            self._speaker.loop(MUSIC, loudness)
