"""Playing the sounds. With no audio device, all of this does nothing."""

import pygame

from chagok.audio.director import Director
from chagok.audio.music import music
from chagok.audio.sounds import SOUNDS
from chagok.audio.synth import RATE, pcm
from chagok.core.slices import Sliced
from chagok.hosts.window.quiet import quiet_errors
from chagok.ui.scene import Scene
from chagok.ui.settings import Window

BUFFER = 512  # samples: 23 ms
MUSIC = "music"


class Speaker:
    def __init__(self) -> None:
        self._director = Director()
        self._sounds: dict[str, pygame.mixer.Sound] = {}
        self._music: pygame.mixer.Channel | None = None
        self._making: Sliced[None] | None = None
        try:
            with quiet_errors():
                pygame.mixer.init(RATE, -16, 1, BUFFER, allowedchanges=0)
        except (pygame.error, NotImplementedError):
            return
        pygame.mixer.set_num_channels(17)
        pygame.mixer.set_reserved(1)
        self._music, self._making = pygame.mixer.Channel(0), self._make()

    def work(self) -> bool:
        """Make a little more of the sounds. False once all are made."""
        if self._making and next(self._making, True):
            self._making = None
        return bool(self._making)

    def _make(self) -> Sliced[None]:
        for name, make in SOUNDS.items():
            self._sounds[name] = pygame.mixer.Sound(buffer=pcm(make()))
            yield
        self._sounds[MUSIC] = pygame.mixer.Sound(buffer=(yield from music()))

    def play(self, scene: Scene, settings: Window) -> None:
        if not self._music:
            return
        for name, volume in self._director.sounds(scene).items():
            wanted = settings.effects and not settings.mute and name in self._sounds
            if wanted and (channel := self._sounds[name].play()):
                channel.set_volume(volume * settings.effects / 100)
        if not self._director.music or settings.mute or not settings.music:
            self._music.pause()
        elif MUSIC in self._sounds:
            if not self._music.get_busy():
                self._music.play(self._sounds[MUSIC], loops=-1)
            self._music.set_volume(settings.music / 100)
            self._music.unpause()
