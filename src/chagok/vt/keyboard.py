"""Turns the bytes that a terminal sends into keys.

A letter arrives as itself. Most other keys arrive as a sequence that starts with the byte ESC,
in one of three dialects. The Left key, for example:

    plain               ESC [ D                 a tap: there is no word of its release
    kitty protocol      ESC [ 1;1:3 D           modifiers, then 1 down, 2 repeat or 3 up
    win32-input-mode    ESC [ 37;75;0;1;0;1 _   Windows' own record of the key

Three things make this harder than looking bytes up in a table.

A read may end in the middle of a sequence. The unfinished part is kept until more arrives.

The Esc key sends a lone ESC, which looks like the start of a sequence. Only time can tell them
apart, so `feed` sets a `deadline`, and the host calls `expire` if nothing has come by then.

Not everything is a key. The terminal's answers to our questions come the same way, and so does
pasted text, which must not steer the piece. Answers are noted and the rest is skipped.
"""

import re
from enum import Enum

from chagok.core.problem import is_plain
from chagok.ui.input.keys import Chord, Key, Motion, Typed
from chagok.vt import key_names
from chagok.vt.hangul import keys_for

ESCAPE_SECONDS = 0.03  # how long a lone Esc waits to become a sequence
SEQUENCE_SECONDS = 1.0  # how long the rest of a sequence or a paste may take
MAX_SEQUENCE = 256


class Signal(Enum):
    """Input that is meant for the host, and not for a screen."""

    # A terminal that reports Ctrl as a key gives a `Chord` for these two: it may be a game's key.
    INTERRUPT = "interrupt"  # Ctrl-C
    SUSPEND = "suspend"  # Ctrl-Z
    FOCUS_LOST = "focus_lost"


Report = Key | Chord | Typed | Signal

_ESC = 0x1B
_STRING_STARTS = b"]P_^X"  # after ESC, these begin a message of any length from the terminal
_ALSO_KEYS = {b"\x1b", *(bytes([_ESC, start]) for start in _STRING_STARTS)}
_PASTE_BEGINS, _PASTE_ENDS = 200, 201
_PASTE_END = re.compile(rb"\x1b\[201~")
_STRING_END = re.compile(rb"\x07|\x1b\\")
_SEQUENCE_END = re.compile(rb"[^ -?]")  # the first byte that is not a digit or punctuation
_LONGEST_END = len(b"\x1b[201~")
_CONTROLS: dict[int, Report] = {
    3: Signal.INTERRUPT,
    8: Key("backspace"),
    9: Key("tab"),
    10: Key("enter"),
    13: Key("enter"),
    26: Signal.SUSPEND,
    32: Key("space"),
    127: Key("backspace"),
}
_KITTY_MOTIONS = {2: Motion.REPEAT, 3: Motion.UP}
# The bits that say that each modifier is held. Shift changes no key, and so is left out.
_KITTY_MODIFIERS = {"ctrl": 0b100, "alt": 0b10, "meta": 0b111000}
_WINDOWS_MODIFIERS = {"ctrl": 0b1100, "alt": 0b11}
_KITTY_RELEASES = 0b10  # among the features that the terminal says are on
_SURROGATES = 0xD800  # where halves of characters begin; no code from here up is read as text
_MOST_KNOWN, _LONGEST_KNOWN = 500, 23


class Keyboard:
    """Decodes one terminal's input. Give `feed` each read, in order."""

    def __init__(self) -> None:
        self.releases = False  # whether the terminal has shown that it reports them
        self.synchronized = False  # whether it offers to show a frame all at once
        self.deadline: float | None = None  # when to call `expire`, if nothing more comes
        self.typing = False
        self._pasting = False  # what comes is text, which counts only while typing
        self._pending = b""  # the start of a key whose end has not arrived
        self._skipping_to: re.Pattern[bytes] | None = None
        self._windows_down: set[int] = set()
        self._windows_sequence = ""  # the start of one that Windows is spelling out in records
        self._known: dict[bytes, list[Report]] = {}  # earlier reads, and what they meant

    def set_typing(self, typing: bool) -> None:
        """Start or stop typing, during which characters and pastes come as text and not keys."""
        self.typing, self._pasting = typing, False
        self._known.clear()

    def feed(self, data: bytes, now: float) -> list[Report]:
        """Give the keys that these bytes complete, in order."""
        # Nearly every read is one key that has been seen before, and needs no decoding.
        if self.deadline is None and (known := self._known.get(data)):
            return known
        began_clean, releases_before = self.deadline is None, self.releases
        reports = self._scan(self._pending + data)
        self.deadline = None
        if self._pending or self._skipping_to or self._pasting:
            self.deadline = now + self._patience()
        if self.releases != releases_before or len(self._known) > _MOST_KNOWN:
            self._known.clear()
        elif began_clean and self.deadline is None and not self.typing:
            self._remember(data, reports)
        return reports

    def expire(self) -> list[Report]:
        """Give up waiting. A lone ESC was the Esc key, and anything else is dropped."""
        lone = self._pending == b"\x1b" and not (self._skipping_to or self._pasting)
        self._pasting, self._windows_sequence = False, ""
        self._pending, self._skipping_to, self.deadline = b"", None, None
        return [Key("escape")] if lone else []

    def _patience(self) -> float:
        """Say how many seconds to wait for the rest of what has begun."""
        # Esc, or Alt with a key such as P, looks like the start of a sequence until it stops.
        # That is only so in the plain dialect: the others spell those keys out.
        plain = self.typing or not self.releases
        if plain and self._pending in _ALSO_KEYS and not (self._skipping_to or self._pasting):
            return ESCAPE_SECONDS
        return SEQUENCE_SECONDS

    def _remember(self, data: bytes, reports: list[Report]) -> None:
        # Windows' reports end in "_". The same one may be a press now and a repeat later.
        if len(data) <= _LONGEST_KNOWN and b"_" not in data:
            self._known[data] = reports

    def _scan(self, data: bytes) -> list[Report]:
        """Decode all that is complete, and keep the rest as pending."""
        reports: list[Report] = []
        at = 0
        while at < len(data):
            if self._skipping_to:
                end = self._skipping_to.search(data, at)
                if not end:
                    at = max(at, len(data) - _LONGEST_END + 1)  # the ending may have begun
                    break
                at, self._skipping_to = end.end(), None
                continue
            if data[at] == _ESC:
                after = self._read_escape(data, at, reports)
            else:
                after = self._read_character(data, at, reports)
            if after is None:
                break
            at = after
        self._pending = data[at:]
        return reports

    def _read_character(self, data: bytes, at: int, reports: list[Report]) -> int | None:
        """Report the character at `at`. Give where it ends, or None if more is to come."""
        first = data[at]
        size = _utf8_size(first)
        encoded = data[at : at + size]
        if not all(0x80 <= byte <= 0xBF for byte in encoded[1:]):
            return at + 1  # not UTF-8 after all
        if len(encoded) < size:
            return None
        character = encoded.decode(errors="ignore")
        if self._pasting or (self.typing and is_plain(character)):
            reports.append(Typed(character))
        elif first in _CONTROLS:
            reports.append(_CONTROLS[first])
        elif latin := keys_for(character):
            reports += [Key(name, hangul=True) for name in latin]
        elif character and character.isprintable():
            reports.append(Key(character.lower()[0]))
        return at + size

    def _read_escape(self, data: bytes, at: int, reports: list[Report]) -> int | None:
        """Report what starts with ESC at `at`. Give where it ends, or None if more is to come."""
        kind = data[at + 1 : at + 2]
        if not kind:
            return None
        if kind in _STRING_STARTS:
            if at + 2 == len(data):
                return None
            self._skipping_to = _STRING_END
            return at + 2
        if kind not in b"[O":
            if kind < b" ":
                reports.append(Key("escape"))
                return at + 1
            return self._read_character(data, at + 1, [])  # a key with Alt, which is ignored
        final = _SEQUENCE_END.search(data, at + 2)
        if not final:
            if len(data) - at <= MAX_SEQUENCE:
                return None
            self._skipping_to = _SEQUENCE_END
            return len(data)
        end = final.start()
        if not b"@" <= final.group() <= b"~":
            return end  # broken off by something else
        if data[at : end + 1] == b"\x1b[[":  # the Linux console's F1 to F5, with one byte more
            return end + 2 if end + 1 < len(data) else None
        if end - at <= MAX_SEQUENCE:
            reports += self._sequence(data[at + 2 : end].decode(), chr(data[end]), kind == b"O")
        return end + 1

    def _sequence(self, parameters: str, final: str, old_form: bool) -> list[Report]:
        """Decode ESC [ `parameters` `final`, or the `old_form` that starts with ESC O."""
        if parameters.startswith("?"):
            self._note_answer(parameters[1:], final)
            return []
        if parameters.strip("0123456789:;"):
            return []
        # "122:90;2:3" becomes [[122, 90], [2, 3]]. A number that is left out is 0.
        fields = [[int(n or 0) for n in field.split(":")] for field in parameters.split(";")]
        code = fields[0][0]
        if final == "_":
            return self._windows_key([field[0] for field in fields])
        if self.typing and final == "~" and code in (_PASTE_BEGINS, _PASTE_ENDS):
            self._pasting = code == _PASTE_BEGINS
            return []
        if self._pasting:
            return []
        if final == "~" and code == _PASTE_BEGINS:
            self._skipping_to = _PASTE_END
            return []
        if final == "O":
            self._windows_down.clear()  # their releases will go to another window
            return [Signal.FOCUS_LOST]
        return self._key(fields, final, old_form)

    def _key(self, fields: list[list[int]], final: str, old_form: bool) -> list[Report]:
        """Decode a key in the plain dialect or in the kitty protocol, which extends it."""
        codes = fields[0]
        details = fields[1] if len(fields) > 1 else []
        modifiers, event, *_ = *details, 0, 0
        if event > 1:
            self.releases = True
        name, hangul = "", False
        if final == "u":
            name, hangul = _kitty_name(codes)
        elif final == "~":
            name = key_names.BY_NUMBER.get(codes[0], "")
        elif codes[0] <= 1 or old_form:
            name = key_names.BY_LETTER.get(final, "")
        motion = _KITTY_MOTIONS.get(event, Motion.DOWN)
        if old_form or not self.releases:
            motion = Motion.TAP
        if name and modifiers > 1:  # they are sent with 1 added
            return [_with_modifiers(Key(name, motion, hangul), modifiers - 1, _KITTY_MODIFIERS)]
        return [Key(name, motion, hangul)] if name else []

    def _note_answer(self, parameters: str, final: str) -> None:
        """Take in the answer to one of the questions in `modes.ENTER`."""
        if final == "u" and parameters.isdecimal():
            self.releases = bool(int(parameters) & _KITTY_RELEASES)
        elif final == "y" and parameters in ("2026;1$", "2026;2$"):
            self.synchronized = True

    def _windows_key(self, fields: list[int]) -> list[Report]:
        """Decode a key in win32-input-mode."""
        padded = fields + [0] * 5  # a field that is left out is 0
        virtual_key, _scan_code, code, down, modifiers = padded[:5]
        character = chr(code) if code < _SURROGATES else ""
        if not virtual_key and (self._windows_sequence or character == "\x1b"):
            return self._spell_sequence(character) if down else []
        if self._pasting and down:
            return [Typed(character)] if code else []
        if self.typing and character and is_plain(character):
            return [Typed(character)] if down else []
        if not virtual_key:  # text with no key behind it, from an input method
            return [Key(name, hangul=True) for name in keys_for(character)] if down else []
        self.releases = True
        if down:
            motion = Motion.REPEAT if virtual_key in self._windows_down else Motion.DOWN
            self._windows_down.add(virtual_key)
        else:
            motion = Motion.UP
            self._windows_down.discard(virtual_key)
        name = key_names.WINDOWS.get(virtual_key)
        if name and modifiers:
            return [_with_modifiers(Key(name, motion), modifiers, _WINDOWS_MODIFIERS)]
        return [Key(name, motion)] if name else []

    def _spell_sequence(self, character: str) -> list[Report]:
        """Windows sends other sequences, such as a paste's markers, as a record for each byte."""
        self._windows_sequence += character
        sequence = self._windows_sequence
        if re.fullmatch(r"\x1b(\[[ -?]*)?", sequence) and len(sequence) <= MAX_SEQUENCE:
            return []  # there is more to come
        self._windows_sequence = ""
        if sequence in ("\x1b[200~", "\x1b[201~"):
            self._pasting = sequence == "\x1b[200~"
            return []
        if re.fullmatch(r"\x1b\[[ -?]*[@-~]", sequence):
            return self._sequence(sequence[2:-1], character, old_form=False)
        return []


def _with_modifiers(key: Key, bits: int, meanings: dict[str, int]) -> Key | Chord:
    """A release is always a plain key, or a modifier could leave the game holding it."""
    held = tuple(modifier for modifier, mask in meanings.items() if bits & mask)
    return Chord(key, held) if held and key.motion is not Motion.UP else key


def _utf8_size(first_byte: int) -> int:
    """Say how many bytes a character has, given its first."""
    if first_byte < 0xC2:
        return 1
    if first_byte < 0xE0:
        return 2
    return 3 if first_byte < 0xF0 else 4


def _kitty_name(codes: list[int]) -> tuple[str, bool]:
    """Give a key's name, and whether it came as Hangul."""
    code, _shifted, on_us_layout, *_ = *codes, 0, 0
    if code > 127 and on_us_layout:  # so that a Russian keyboard's keys are where they would be
        code = on_us_layout
    if code in key_names.KITTY:
        return key_names.KITTY[code], False
    character = chr(code) if code < _SURROGATES else ""
    if latin := keys_for(character):
        return latin[0], True
    name = character.lower()[:1] if character.isprintable() else ""
    return name, False
