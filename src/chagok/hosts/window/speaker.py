"""Playing the sounds. With no audio device, all of this does nothing."""

import threading
import time

import pygame

from chagok.audio.director import Director
from chagok.audio.music import music
from chagok.audio.sounds import SOUNDS
from chagok.audio.synth import RATE, pcm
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
        self._closing = False
        self._maker = threading.Thread(target=self._make, name="sounds", daemon=True)
        try:
            with quiet_errors():
                pygame.mixer.init(RATE, -16, 1, BUFFER, allowedchanges=0)
        except (pygame.error, NotImplementedError):
            return
        pygame.mixer.set_num_channels(17)
        pygame.mixer.set_reserved(1)
        self._music = pygame.mixer.Channel(0)
        self._maker.start()

    def _make(self) -> None:
        """It takes about a second, which the first frames do not wait for."""
        for name, make in SOUNDS.items():
            self._sounds[name] = pygame.mixer.Sound(buffer=pcm(make()))
        composing = music()
        try:
            while not self._closing:
                next(composing)
                time.sleep(0.0005)
        except StopIteration as done:
            self._sounds[MUSIC] = pygame.mixer.Sound(buffer=done.value)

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

    def close(self) -> None:
        if self._music:
            self._closing = True
            self._maker.join()
