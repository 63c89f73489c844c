import pytest

from chagok.audio import player
from chagok.audio.music import TENSE_SPEED, music
from chagok.audio.player import SoundPlayer
from chagok.audio.sounds import SOUNDS
from chagok.audio.synth import RATE
from chagok.audio.tunes import TUNES
from chagok.core.position import Position
from chagok.core.slices import finish

from helpers.desk import Desk, solo
from helpers.games import rows


def test_no_sound_clips():
    assert all(0.05 < max(map(abs, make())) < 1 for make in SOUNDS.values())


@pytest.mark.slow
@pytest.mark.parametrize("tune", TUNES, ids=lambda tune: tune.name)
def test_a_tune_is_sixteen_whole_bars_and_faster_when_tense(tune):
    assert [len(bar.split()) for bar in tune.bars.strip().splitlines()] == [9] * 16
    seconds = 16 * 4 * 60 / tune.beats_a_minute
    for tense, speed in (False, 1), (True, TENSE_SPEED):
        loop = memoryview(finish(music(tune, tense))).cast("h")
        assert len(loop) == pytest.approx(seconds / speed * RATE, abs=1)
        assert 8000 < max(map(abs, loop)) < 32767


class Listener:
    """A speaker that notes which music is playing."""

    def __init__(self, desk):
        self.desk, self.sound, self.playing = desk, SoundPlayer(self), None

    def load(self, name, samples):
        pass

    play = load

    def loop(self, name, volume):
        self.playing = name if volume else None

    def hear(self):
        app = self.desk.app
        for _ in range(2):
            self.sound.play(app.scene(), app.take_cues(), app.settings.window)
            while not self.sound.ready:
                self.sound.work()
        return self.playing


@pytest.fixture
def listener(home, monkeypatch):
    first_bars = [tune._replace(bars=tune.bars.strip().splitlines()[0]) for tune in TUNES]
    monkeypatch.setattr(player, "TUNES", first_bars)
    return Listener(Desk(home, graphics=True).open())


def test_each_game_has_the_next_tune(listener):
    heard = []
    for _ in range(4):
        assert listener.hear() is None
        listener.desk.play()
        heard.append(listener.hear())
        listener.desk.press("q")
    assert heard == ["morning", "market", "lanterns", "morning"]


def test_the_music_tightens_in_danger_and_calms_down_a_few_pieces_later(listener):
    desk = listener.desk.play(solo("zen", start=Position(rows("XXX....XXX " * 18), "I" * 9)))
    heard = [listener.hear()]
    for _ in range(5):
        desk.press("+space -space").wait(0.3)
        heard.append(listener.hear())
    assert heard == ["morning, tense"] * 5 + ["morning"]  # the first piece leaves it in danger
