"""A small synthesiser. A sound is a list of samples from -1 to 1.

A *voice* is the shape of one wave, worked out once as a table. A tone reads round and round that
table, and the longer its steps, the higher its pitch. That saves calling `sin` for every sample.
"""

from array import array
from collections.abc import Callable, Iterator
from functools import lru_cache
from itertools import accumulate, repeat
from math import exp, sin, tau
from operator import add, mul

from chagok.core.prng import Prng

RATE = 22050  # samples a second
Samples = list[float]
# A note fades in and out over this many samples, or it would start and stop with a click.
_ATTACK, _RELEASE = 40, 220

_WAVE_POINTS = 1024
_WAVES: dict[str, Callable[[float], float]] = {  # by the phase, in turns
    "pure": lambda at: sin(tau * at),
    "bell": lambda at: 0.72 * sin(tau * at) + 0.2 * sin(2 * tau * at) + 0.08 * sin(4 * tau * at),
    "reed": lambda at: 0.75 * sin(tau * at) + 0.2 * sin(3 * tau * at) + 0.08 * sin(5 * tau * at),
    "round": lambda at: 4 * abs((at + 0.75) % 1 - 0.5) - 1,
}
VOICES = {
    name: [wave(n / _WAVE_POINTS) for n in range(_WAVE_POINTS)] for name, wave in _WAVES.items()
}


def hertz(note: float) -> float:
    """A note is a MIDI number: 60 is middle C."""
    return float(440 * 2 ** ((note - 69) / 12))


@lru_cache(maxsize=256)
def tone(
    voice: str, note: float, seconds: float, volume: float, decay: float = 4, slide: float = 0
) -> Samples:
    """Make one note.

    The greater `decay` is, the sooner the note dies away. Over its length its pitch moves by
    `slide` semitones. The list is cached and shared, so the caller must not change it.
    """
    count, wave = int(seconds * RATE), VOICES[voice]
    steps = _geometric(_WAVE_POINTS * hertz(note) / RATE, 2 ** (slide / 12 / count), count)
    levels = _geometric(volume, exp(-decay / count), count)
    samples = [
        wave[int(at) % _WAVE_POINTS] * level
        for at, level in zip(accumulate(steps), levels, strict=True)
    ]
    for at in range(_ATTACK):
        samples[at] *= at / _ATTACK
    for at in range(_RELEASE):
        samples[-1 - at] *= at / _RELEASE
    return samples


def _geometric(first: float, ratio: float, count: int) -> Iterator[float]:
    """Give `count` numbers, each `ratio` times the last. This is quicker than a loop."""
    return accumulate(repeat(ratio, count - 1), mul, initial=first)


@lru_cache(maxsize=16)
def noise(seconds: float, volume: float, brightness: float) -> Samples:
    """`brightness` runs from a rumble at 0 to a hiss at 1."""
    count, random, level, samples = int(seconds * RATE), Prng(1), 0.0, []
    for at in range(count):
        # Moving only part of the way to each random value smooths away the high frequencies.
        target = random.below(2001) / 1000 - 1
        level += (target - level) * brightness
        samples.append(level * volume * (1 - at / count) ** 2 * min(1, at / _ATTACK))
    return samples


def mix_into(track: Samples, seconds: float, sound: Samples) -> None:
    """Add a sound to a track, which grows if need be."""
    start = round(seconds * RATE)
    end = start + len(sound)
    track += [0.0] * (end - len(track))
    track[start:end] = map(add, track[start:end], sound)


def mixed(*timed: tuple[float, Samples]) -> Samples:
    """Mix sounds, each given with the second that it starts at."""
    track: Samples = []
    for seconds, sound in timed:
        mix_into(track, seconds, sound)
    return track


def pcm(samples: Samples) -> bytes:
    """Turn samples into what a speaker takes: signed 16-bit integers, in native byte order."""
    # Clipping with `if` is quicker than calling `min` and `max`, for the music's 700,000 samples.
    whole = [32767 if s > 1 else -32767 if s < -1 else int(s * 32767) for s in samples]
    return array("h", whole).tobytes()
