import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from chagok.ui.input.keys import NAMED_KEYS, Chord, Key, Typed
from chagok.vt.keyboard import MAX_SEQUENCE, Keyboard

KITTY = "\x1b[?15u"
MARKS = {"down": "+", "repeat": "*", "up": "-", "tap": ""}


def heard(*reads):
    keyboard, reports = Keyboard(), []
    for data in reads:
        reports += keyboard.feed(data.encode() if isinstance(data, str) else data, 0)
    reports += keyboard.expire()
    return " ".join(map(written, reports))


def written(report):
    if isinstance(report, Chord):
        return f"{written(report.key)}({','.join(report.modifiers)})"
    return MARKS[report.motion.value] + report.name if isinstance(report, Key) else report.value


CASES = [
    ("\x1b[A\x1bOB\x1b[1;2C\x1b[D", "up down right left"),
    ("zZ \r\t\x7f", "z z space enter tab backspace"),
    ("\x1b[3~\x1b[H\x1b[4~\x1b[15~\x1bOP", "delete home end f5 f1"),
    ("\x1b", "escape"),
    ("\x1b\x1b[A", "escape up"),
    ("\x03\x1a\x1b[O\x1b[I", "interrupt suspend focus_lost"),
    ("ㅋㅌㅊㅁㅔㄱㅂㅃ", "z x c a p r q q"),
    ("콱ㄳ", "z h k r r t"),
    ("a\x1b[200~q \x1b[Aq\x1b[201~b", "a b"),
    (
        "\x1b[99;99z\x1b[?62;c\x1b]11;rgb:0/0/0\x07\x1bP>|qq\x1b\\\x1b[<0;1;1M\x1b[12;5R\x1b[[Ax",
        "x",
    ),
    ("\x1bq\x1b[" + "1" * 999 + "qx", "x"),
    (KITTY + "\x1b[D\x1b[1;1:2D\x1b[1;1:3D", "+left *left -left"),
    (KITTY + "\x1b[122;65u\x1b[122:90;2:3u", "+z -z"),
    (KITTY + "\x1b[57441;2u\x1b[1;2C\x1b[57448;5u\x1b[27u", "+shift +right +ctrl(ctrl) +escape"),
    (KITTY + "\x1b[1103::122u\x1b[12619u\x1b[57417u", "+z +z +left"),
    (KITTY + "\x1b[99;5u\x1b[122;69u", "+c(ctrl) +z(ctrl)"),
    (KITTY + "\x1b[9;3u\x1b[9;3:3u\x1b[9;9u\x1b[9;129u", "+tab(alt) -tab +tab(meta) +tab"),
    ("\x1b[67;46;263;1;9;1_\x1b[67;46;263;0;9;1_\x1b[9;15;9;1;32;1_", "+c(ctrl,alt) -c +tab"),
    (KITTY + "ㅋ", "z"),
    ("\x1b[D\x1b[1;1:3D\x1b[D", "left -left +left"),
    (
        "\x1b[37;75;0;1;0;1_" * 2 + "\x1b[37;75;0;0;0;1_\x1b[67;46;3;1;8;1_",
        "+left *left -left +c(ctrl)",
    ),
]


@pytest.mark.parametrize(("data", "keys"), CASES)
def test_keys_whole_or_a_byte_at_a_time(data, keys):
    assert heard(data) == keys
    assert heard(*(bytes([byte]) for byte in data.encode())) == keys


def test_a_key_seen_before_follows_the_protocol_in_force():
    assert heard("\x1b[D", "\x1b[D", KITTY, "\x1b[D") == "left left +left"


@pytest.mark.parametrize("key", [b"\x1b", b"\x1bX", b"\x1b]"])
def test_a_key_that_could_start_a_sequence_waits_less_than_fifty_milliseconds(key):
    keyboard = Keyboard()
    assert keyboard.feed(key, 10.0) == []
    assert 10.0 < keyboard.deadline < 10.05


def test_a_paste_that_never_ends_gives_the_keys_back():
    keyboard = Keyboard()
    keyboard.feed(b"\x1b[200~" + b"q" * 100_000, 0)
    assert (keyboard.expire(), keyboard.feed(b"q", 2)) == ([], [Key("q")])


PIECES = [b"\x1b", b"\x1b[", b"[", b"O", b"P", b";", b":", b"1", b"200~", b"201~", b"u", b"_", b"?"]
PIECES += [b"\xe3\x85", b"\x8b", b"\x07", b"\\", b"99999999999", b"55296", b"D", b"3"]


@pytest.mark.slow
@settings(max_examples=600)
@given(st.lists(st.sampled_from(PIECES) | st.binary(max_size=3), max_size=25))
def test_fuzz(reads):
    assert heard(*reads) == heard(b"".join(reads))
    keyboard = Keyboard()
    for report in keyboard.feed(b"".join(reads), 0):
        if isinstance(report, Key):
            assert report.name in NAMED_KEYS or (
                len(report.name) == 1 and report.name.isprintable()
            )
    assert len(keyboard._pending) <= MAX_SEQUENCE


def records(text, virtual_key=0):
    """Text as win32-input-mode sends it: a press and a release for each character."""
    return "".join(f"\x1b[{virtual_key};0;{ord(c)};{down};0;1_" for c in text for down in (1, 0))


WINDOWS_PASTE = records("\x1b[200~") + records("c", 67) + records("1 ") + records("\x1b[201~")


@pytest.mark.parametrize("typing", [False, True])
def test_a_paste_on_windows_is_text_and_never_keys(typing):
    keyboard = Keyboard()
    keyboard.set_typing(typing)
    reports = keyboard.feed((WINDOWS_PASTE + records("\r", 13)).encode(), 0)
    assert "".join(r.text for r in reports if isinstance(r, Typed)) == "c1 "
    assert [r.name for r in reports if isinstance(r, Key) and r.struck] == ["enter"]


@pytest.mark.parametrize("focus_lost", ["\x1b[O", records("\x1b[O")])
def test_a_key_that_was_down_as_the_focus_went_is_pressed_afresh(focus_lost):
    space = "\x1b[32;57;32;1;0;1_"
    assert heard(space, focus_lost, space) == "+space focus_lost +space"
