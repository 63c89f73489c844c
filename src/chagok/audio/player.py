"""Making the sounds in spare moments, and having a host's speaker play them."""

from collections.abc import Sequence
from typing import Protocol

from chagok.audio.chooser import SoundChooser
from chagok.audio.music import music
from chagok.audio.sounds import SOUNDS
from chagok.audio.synth import pcm
from chagok.audio.tunes import TUNES, Tune
from chagok.core.slices import Sliced, do_a_slice
from chagok.ui.scene.game import Cue, GameScene, Scene
from chagok.ui.stored.settings import Window


class Speaker(Protocol):
    """Volumes are from 0 to 1."""

    def load(self, name: str, samples: bytes) -> None: ...

    def play(self, name: str, volume: float) -> None: ...

    def loop(self, name: str, volume: float) -> None:
        """Play a sound over and over. A volume of 0 pauses it, and another name starts afresh."""


class SoundPlayer:
    """Each game has the next tune. A tune takes a while to make, so the next one is made in the
    menus after a game, and if that is not long enough, the last one is played again.
    """

    def __init__(self, speaker: Speaker) -> None:
        self._speaker, self._chooser = speaker, SoundChooser()
        self._made: set[str] = set()
        self._making: Sliced[None] | None = self._make_sounds()
        self._tune = self._next_tune = 0
        self._in_a_game = False
        self._looping = "", 0.0  # the music's name and its volume

    @property
    def ready(self) -> bool:
        """Whether there is nothing to make just now."""
        return self._making is None

    def work(self) -> None:
        """Make a little more of the sounds."""
        if self._making and do_a_slice(self._making):
            self._making = None

    def _make_sounds(self) -> Sliced[None]:
        for name, make in SOUNDS.items():
            self._speaker.load(name, pcm(make()))
            self._made.add(name)
            yield
        yield from self._make_tune(TUNES[0])

    def _make_tune(self, tune: Tune) -> Sliced[None]:
        for tense in False, True:
            name = _name_of(tune, tense)
            if name not in self._made:
                self._speaker.load(name, (yield from music(tune, tense)))
                self._made.add(name)

    def play(self, scene: Scene, cues: Sequence[Cue], settings: Window) -> None:
        """Call this once for each frame."""
        for name, volume in self._chooser.sounds(scene, cues).items():
            if settings.effects and not settings.mute and name in self._made:
                self._speaker.play(name, volume * settings.effects / 100)
        heard = bool(settings.music) and not settings.mute
        self._choose_tune(isinstance(scene, GameScene), heard)
        name = _name_of(TUNES[self._tune], self._chooser.tense)
        if name not in self._made:
            name = _name_of(TUNES[self._tune], tense=False)
        wanted = heard and self._chooser.music and name in self._made
        looping = (name, settings.music / 100) if wanted else (self._looping[0], 0.0)
        if looping != self._looping:
            self._looping = looping
            self._speaker.loop(*looping)

    def _choose_tune(self, in_a_game: bool, heard: bool) -> None:
        was_in_a_game, self._in_a_game = self._in_a_game, in_a_game
        if in_a_game and not was_in_a_game and self.ready:
            self._tune = self._next_tune
        elif was_in_a_game and not in_a_game and self.ready and heard:
            self._next_tune = (self._tune + 1) % len(TUNES)
            self._making = self._make_tune(TUNES[self._next_tune])


def _name_of(tune: Tune, tense: bool) -> str:
    return f"{tune.name}, tense" if tense else tune.name
