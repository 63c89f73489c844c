"""A small synthesiser. A sound is a list of samples from -1 to 1."""

from array import array
from collections.abc import Callable, Iterator
from functools import lru_cache
from itertools import accumulate, repeat
from math import exp, sin, tau
from operator import add, mul

from chagok.core.prng import Prng

RATE = 22050
Samples = list[float]
_ATTACK, _RELEASE = 40, 220  # samples, so that no note starts or stops with a click

_STEPS = 1024  # in one wave
_WAVES: dict[str, Callable[[float], float]] = {  # by the phase, in turns
    "pure": lambda at: sin(tau * at),
    "bell": lambda at: 0.72 * sin(tau * at) + 0.2 * sin(2 * tau * at) + 0.08 * sin(4 * tau * at),
    "reed": lambda at: 0.75 * sin(tau * at) + 0.2 * sin(3 * tau * at) + 0.08 * sin(5 * tau * at),
    "round": lambda at: 4 * abs((at + 0.75) % 1 - 0.5) - 1,
}
VOICES = {name: [wave(n / _STEPS) for n in range(_STEPS)] for name, wave in _WAVES.items()}


def hertz(note: float) -> float:
    """A note is a MIDI number: 60 is middle C."""
    return float(440 * 2 ** ((note - 69) / 12))


@lru_cache(maxsize=256)
def tone(
    voice: str, note: float, seconds: float, loud: float, decay: float = 4, slide: float = 0
) -> Samples:
    """It dies away by e to the `decay`, and slides by so many semitones. Do not change it."""
    count, wave = int(seconds * RATE), VOICES[voice]
    steps = _growing(_STEPS * hertz(note) / RATE, 2 ** (slide / 12 / count), count)
    levels = _growing(loud, exp(-decay / count), count)
    samples = [
        wave[int(at) % _STEPS] * level for at, level in zip(accumulate(steps), levels, strict=True)
    ]
    for at in range(_ATTACK):
        samples[at] *= at / _ATTACK
    for at in range(_RELEASE):
        samples[-1 - at] *= at / _RELEASE
    return samples


def _growing(first: float, ratio: float, count: int) -> Iterator[float]:
    return accumulate(repeat(ratio, count - 1), mul, initial=first)


@lru_cache(maxsize=16)
def hiss(seconds: float, loud: float, bright: float) -> Samples:
    """`bright` runs from a rumble at 0 to a hiss at 1."""
    count, random, level, samples = int(seconds * RATE), Prng(1), 0.0, []
    for at in range(count):
        level += (random.below(2001) / 1000 - 1 - level) * bright
        samples.append(level * loud * (1 - at / count) ** 2 * min(1, at / _ATTACK))
    return samples


def lay(track: Samples, seconds: float, sound: Samples) -> None:
    """Add a sound to a track, which grows if need be."""
    start = round(seconds * RATE)
    end = start + len(sound)
    track += [0.0] * (end - len(track))
    track[start:end] = map(add, track[start:end], sound)


def mixed(*timed: tuple[float, Samples]) -> Samples:
    track: Samples = []
    for seconds, sound in timed:
        lay(track, seconds, sound)
    return track


def pcm(samples: Samples) -> bytes:
    """Signed 16-bit, in this machine's byte order."""
    whole = [32767 if s > 1 else -32767 if s < -1 else int(s * 32767) for s in samples]
    return array("h", whole).tobytes()
