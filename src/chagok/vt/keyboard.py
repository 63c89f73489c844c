"""A terminal's bytes as keys: plain, the kitty keyboard protocol, and win32-input-mode."""

import re
from enum import Enum

from chagok.ui.input.keys import Key, Motion, Typed
from chagok.vt.hangul import keys_for

ESCAPE_SECONDS = 0.03  # how long a lone Esc waits to become a sequence
SEQUENCE_SECONDS = 1.0  # how long the rest of a sequence or a paste may take
MAX_SEQUENCE = 256


class Signal(Enum):
    INTERRUPT = "interrupt"
    SUSPEND = "suspend"
    FOCUS_LOST = "focus_lost"


Report = Key | Typed | Signal

_ESC = 0x1B
_STRING_STARTS = b"]P_^X"
_ALSO_KEYS = {b"\x1b", *(bytes([_ESC, start]) for start in _STRING_STARTS)}
_PASTE_END = re.compile(rb"\x1b\[201~")
_STRING_END = re.compile(rb"\x07|\x1b\\")
_SEQUENCE_END = re.compile(rb"[^ -?]")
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
_BY_LETTER = {
    "A": "up",
    "B": "down",
    "C": "right",
    "D": "left",
    "H": "home",
    "F": "end",
    "P": "f1",
    "Q": "f2",
    "R": "f3",
    "S": "f4",
    "Z": "tab",
}
_BY_NUMBER = {
    1: "home",
    2: "insert",
    3: "delete",
    4: "end",
    5: "pageup",
    6: "pagedown",
    7: "home",
    8: "end",
    **{n: f"f{f}" for f, n in enumerate((11, 12, 13, 14, 15, 17, 18, 19, 20, 21, 23, 24), 1)},
}
_KEYPAD = (*"0123456789./*-+", "enter", "=", ",", "left", "right", "up", "down")
_KITTY = {
    9: "tab",
    13: "enter",
    27: "escape",
    32: "space",
    127: "backspace",
    **dict(enumerate((*_KEYPAD, "pageup", "pagedown", "home", "end", "insert", "delete"), 57399)),
    57441: "shift",
    57442: "ctrl",
    57443: "alt",
    57447: "shift",
    57448: "ctrl",
    57449: "alt",
}
_WINDOWS = {
    8: "backspace",
    9: "tab",
    13: "enter",
    16: "shift",
    17: "ctrl",
    18: "alt",
    27: "escape",
    **dict(enumerate(("space", "pageup", "pagedown", "end", "home"), 32)),
    **dict(enumerate(("left", "up", "right", "down"), 37)),
    45: "insert",
    46: "delete",
    **{ord(key): key.lower() for key in "0123456789ABCDEFGHIJKLMNOPQRSTUVWXYZ"},
    **dict(enumerate("0123456789*+,-./", 96)),
    **{111 + number: f"f{number}" for number in range(1, 13)},
    **dict(enumerate(";=,-./`", 186)),
    **dict(enumerate("[\\]'", 219)),
}
_CHORDS = {"c": Signal.INTERRUPT, "z": Signal.SUSPEND}


class Keyboard:
    def __init__(self) -> None:
        self.releases = False  # whether the terminal has shown that it reports them
        self.synchronized = False  # whether it offers synchronized output
        self.deadline: float | None = None  # when to call `expire`, if nothing more comes
        self.typing = False
        self._pasting = False  # into a line that is being typed
        self._pending = b""
        self._swallowing: re.Pattern[bytes] | None = None
        self._windows_down: set[int] = set()
        self._known: dict[bytes, list[Report]] = {}

    def set_typing(self, typing: bool) -> None:
        """While typing, characters and pastes come as text."""
        self.typing, self._pasting = typing, False
        self._known.clear()

    def feed(self, data: bytes, now: float) -> list[Report]:
        """The keys that these bytes complete, in order."""
        # Nearly every read is one key that has been seen before.
        if self.deadline is None and (known := self._known.get(data)):
            return known
        fresh, releases = self.deadline is None, self.releases
        reports = self._scan(self._pending + data)
        self.deadline = None
        if self._pending or self._swallowing or self._pasting:
            # Esc, or Alt with a key such as P, looks like the start of a sequence until it stops.
            typed = self._pending in _ALSO_KEYS and not (self._swallowing or self._pasting)
            typed &= self.typing or not self.releases
            self.deadline = now + (ESCAPE_SECONDS if typed else SEQUENCE_SECONDS)
        if releases != self.releases or len(self._known) > 500:
            self._known.clear()
        elif (
            fresh
            and self.deadline is None
            and not self.typing
            and len(data) < 24
            and b"_" not in data
        ):
            self._known[data] = reports
        return reports

    def expire(self) -> list[Report]:
        """Nothing more came: a lone Esc was the key, and anything else is dropped."""
        lone = self._pending == b"\x1b" and not (self._swallowing or self._pasting)
        self._pasting = False
        self._pending, self._swallowing, self.deadline = b"", None, None
        return [Key("escape")] if lone else []

    def _scan(self, data: bytes) -> list[Report]:
        reports: list[Report] = []
        at = 0
        while at < len(data):
            if self._swallowing:
                end = self._swallowing.search(data, at)
                if not end:
                    at = max(at, len(data) - 5)  # the ending may have begun
                    break
                at, self._swallowing = end.end(), None
                continue
            after = (self._escape if data[at] == _ESC else self._character)(data, at, reports)
            if after is None:
                break
            at = after
        self._pending = data[at:]
        return reports

    # Each of these two gives where its key ends, or None if more of it is to come.

    def _character(self, data: bytes, at: int, reports: list[Report]) -> int | None:
        first = data[at]
        size = 1 + (first >= 0xC2) + (first >= 0xE0) + (first >= 0xF0)
        encoded = data[at : at + size]
        if any(byte & 0xC0 != 0x80 for byte in encoded[1:]):
            return at + 1
        if len(encoded) < size:
            return None
        character = encoded.decode(errors="ignore")
        if self._pasting or (self.typing and character.isprintable()):
            reports.append(Typed(character))
        elif first in _CONTROLS:
            reports.append(_CONTROLS[first])
        elif latin := keys_for(character):
            reports += [Key(name, hangul=True) for name in latin]
        elif character and character.isprintable():
            reports.append(Key(character.lower()[0]))
        return at + size

    def _escape(self, data: bytes, at: int, reports: list[Report]) -> int | None:
        kind = data[at + 1 : at + 2]
        if not kind:
            return None
        if kind in _STRING_STARTS:
            if at + 2 == len(data):
                return None
            self._swallowing = _STRING_END
            return at + 2
        if kind not in b"[O":
            if kind < b" ":
                reports.append(Key("escape"))
                return at + 1
            return self._character(data, at + 1, [])  # a key with Alt
        final = _SEQUENCE_END.search(data, at + 2)
        if not final:
            if len(data) - at <= MAX_SEQUENCE:
                return None
            self._swallowing = _SEQUENCE_END
            return len(data)
        end = final.start()
        if not b"@" <= final[0] <= b"~":
            return end  # broken off by something else
        if data[at : end + 1] == b"\x1b[[":  # the Linux console's F1 to F5
            return end + 2 if end + 1 < len(data) else None
        if end - at <= MAX_SEQUENCE:
            reports += self._sequence(data[at + 2 : end].decode(), chr(data[end]), kind == b"O")
        return end + 1

    def _sequence(self, parameters: str, final: str, single_shift: bool) -> list[Report]:
        if parameters.startswith("?"):
            self._answer(parameters[1:], final)
            return []
        if parameters.strip("0123456789:;"):
            return []
        fields = [[int(n or 0) for n in field.split(":")] for field in parameters.split(";")]
        code = fields[0][0]
        if final == "_":
            return self._windows([field[0] for field in fields] + [0] * 5)
        if self.typing and code in (200, 201) and final == "~":
            self._pasting = code == 200
            return []
        if self._pasting:
            return []
        if (code, final) == (200, "~"):
            self._swallowing = _PASTE_END
            return []
        if final == "O":
            return [Signal.FOCUS_LOST]
        modifiers, event, *_ = [*(fields[1] if len(fields) > 1 else [0]), 0]
        self.releases |= event > 1
        if final == "u":
            name, hangul = _kitty_name(fields[0])
        elif final == "~":
            name, hangul = _BY_NUMBER.get(code, ""), False
        else:
            name, hangul = _BY_LETTER.get(final, "") if code <= 1 or single_shift else "", False
        if name in _CHORDS and max(modifiers - 1, 0) & 4 and event != 3:
            return [_CHORDS[name]]
        motion = {2: Motion.REPEAT, 3: Motion.UP}.get(event, Motion.DOWN)
        if single_shift or not self.releases:
            motion = Motion.TAP
        return [Key(name, motion, hangul)] if name else []

    def _answer(self, parameters: str, final: str) -> None:
        if final == "u" and parameters.isdecimal():
            self.releases = bool(int(parameters) & 2)
        elif final == "y" and parameters in ("2026;1$", "2026;2$"):
            self.synchronized = True

    def _windows(self, fields: list[int]) -> list[Report]:
        virtual_key, _, character, down, modifiers = fields[:5]
        if self.typing and character < 0xD800 and chr(character).isprintable():
            return [Typed(chr(character))] if down else []
        if not virtual_key:  # text with no key behind it, from an input method
            typed = chr(character) if down and character < 0xD800 else ""
            return [Key(name, hangul=True) for name in keys_for(typed)]
        self.releases = True
        motion = Motion.REPEAT if virtual_key in self._windows_down else Motion.DOWN
        (self._windows_down.add if down else self._windows_down.discard)(virtual_key)
        name = _WINDOWS.get(virtual_key)
        if name == "c" and down and modifiers & 0b1100:
            return [Signal.INTERRUPT]
        return [Key(name, motion if down else Motion.UP)] if name else []


def _kitty_name(codes: list[int]) -> tuple[str, bool]:
    """A key's name, and whether it came as Hangul. `codes` is key, shifted, US layout."""
    code = codes[2] if codes[0] > 127 and len(codes) > 2 and codes[2] else codes[0]
    if code in _KITTY:
        return _KITTY[code], False
    character = chr(code) if code < 0xD800 else ""
    if latin := keys_for(character):
        return latin[0], True
    return character.lower()[:1] if character.isprintable() else "", False
