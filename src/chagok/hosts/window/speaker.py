"""Playing the sounds through SDL's mixer."""

import pygame

from chagok.audio.player import SoundPlayer
from chagok.audio.synth import RATE
from chagok.hosts.window.sdl import quiet_errors

BUFFER = 512  # samples: 23 ms
SIGNED_16_BIT = -16  # as pygame writes it
EFFECTS_AT_ONCE = 16


def open_sound() -> SoundPlayer | None:
    """Give None if there is no audio device."""
    try:
        with quiet_errors():
            pygame.mixer.init(RATE, SIGNED_16_BIT, channels=1, buffer=BUFFER, allowedchanges=0)
    except (pygame.error, NotImplementedError):
        return None
    return SoundPlayer(Mixer())


class Mixer:
    def __init__(self) -> None:
        pygame.mixer.set_num_channels(EFFECTS_AT_ONCE + 1)
        pygame.mixer.set_reserved(1)  # channel 0 is kept for the music
        self._music = pygame.mixer.Channel(0)
        self._sounds: dict[str, pygame.mixer.Sound] = {}

    def load(self, name: str, samples: bytes) -> None:
        self._sounds[name] = pygame.mixer.Sound(buffer=samples)

    def play(self, name: str, volume: float) -> None:
        if channel := self._sounds[name].play():
            channel.set_volume(volume)

    def loop(self, name: str, volume: float) -> None:
        if not volume:
            self._music.pause()
            return
        if self._music.get_sound() is not self._sounds[name]:
            self._music.play(self._sounds[name], loops=-1)
        self._music.set_volume(volume)
        self._music.unpause()
