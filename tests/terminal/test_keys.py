"""Keys, through a real pty."""

import pytest

from helpers.terminal import BLOCKS, KITTY_ANSWERS, LEFT, RIGHT, UP

LEFT_UP, RIGHT_UP = b"\x1b[1;1:3D", b"\x1b[1;1:3C"


class Well:
    """Where the ghost is, in cells from where it began."""

    def __init__(self, term):
        self.term = term.playing()
        self.start = term.screen.ghost()[0]

    def at(self, cells):
        return self.term.until(lambda: self.term.screen.ghost()[:1] == [self.start + 2 * cells])

    def stays_at(self, cells):
        self.at(cells).listen(0.4)
        return self.term.screen.ghost()[0] == self.start + 2 * cells


def test_several_keys_in_one_read_and_both_kinds_of_arrow(terminal):
    well = Well(term := terminal(*BLOCKS))
    term.send(b"d" + RIGHT + b"\x1bOC" + LEFT)
    assert well.stays_at(-2)


def test_a_sequence_split_over_two_reads_is_one_key(terminal):
    well = Well(term := terminal(*BLOCKS))
    term.send(b"\x1b[").listen(0.1).send(b"D")
    assert well.stays_at(-1)


def test_a_lone_escape_pauses(terminal):
    assert not terminal(*BLOCKS).playing().send(b"\x1b").until("PAUSED").screen.ghost()


def test_pastes_and_unknown_sequences_are_swallowed(terminal):
    well = Well(term := terminal(*BLOCKS))
    term.send(b"\x1b[200~q r p" + b"x" * 3000 + b"\x1b[201~\x1b[9;9q\x1b]0;q\x07" + RIGHT)
    assert well.stays_at(1)
    assert term.screen.fact("Score") == "0"


@pytest.mark.parametrize("key", ["F", "ㄹ"])
def test_caps_lock_and_a_korean_input_method(terminal, key):
    well = Well(term := terminal(*BLOCKS))
    term.send(key)
    assert well.stays_at(4)
    assert ("Korean input is on" in term.screen.text) == (key == "ㄹ")


def test_a_burst_of_drop_keys_drops_one_piece(terminal):
    term = terminal(*BLOCKS).playing().send("     ")
    term.until(lambda: term.screen.fact("Score") != "0")
    assert int(term.listen(0.2).screen.fact("Score")) <= 38


def test_with_releases_a_held_key_shifts_by_itself_through_a_turn(terminal):
    well = Well(term := terminal(*BLOCKS, answers=KITTY_ANSWERS))
    term.send(LEFT + UP + b"\x1b[1;1:3A")
    assert well.stays_at(-3)
    term.send(RIGHT + RIGHT_UP).listen(0.2)
    assert well.stays_at(-3)
    term.send(LEFT_UP + RIGHT + RIGHT_UP)
    assert well.stays_at(-2)


def test_losing_focus_releases_every_key(terminal):
    well = Well(term := terminal(*BLOCKS, answers=KITTY_ANSWERS))
    term.send(LEFT + b"\x1b[O")
    assert well.stays_at(-1)


def test_with_releases_a_repeat_never_drops_and_shift_holds(terminal):
    term = terminal(*BLOCKS, answers=KITTY_ANSWERS).playing()
    term.send(b"\x1b[57441;2u\x1b[57441;1:3u").until(lambda: len(term.screen.ghost()) == 4)
    term.send(b"\x1b[32u").listen(0.2)
    score = term.screen.fact("Score")
    for _ in range(3):
        term.send(b"\x1b[32;1:2u").listen(0.15)
    assert term.screen.fact("Score") == score != "0"


def test_a_direction_held_in_the_countdown_is_charged(terminal, home):
    home.mkdir()
    (home / "config.toml").write_text("[handling]\narr = 0\ndas = 30")
    term = terminal("play", "blocks", "--seed", 3, answers=KITTY_ANSWERS).until("NEXT").send(LEFT)
    first = term.until(term.screen.ghost).screen.ghost()
    assert first == term.listen(0.8).screen.ghost()
    assert first[0] < Well(terminal(*BLOCKS)).start


@pytest.mark.parametrize(
    ("answers", "verdict", "event"),
    [(KITTY_ANSWERS, "Key releases work", "pressed"), ({}, "No key releases", "tapped")],
)
def test_the_doctor_says_which_kind_of_keyboard(terminal, answers, verdict, event):
    term = terminal("doctor", answers=answers).until(verdict).send(LEFT).until("Move left")
    assert event in term.screen.text
    assert term.send("q").exit_status() == 0
    assert "Key releases" in term.screen.text
