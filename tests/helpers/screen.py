"""A terminal's screen, by way of pyte."""

import re

import pyte

# pyte would print these: the keyboard protocol and the mode query.
UNKNOWN = re.compile(rb"\x1b\[[<=>?][0-9;]*(?:u|\$p)|\x18")
UNFINISHED = re.compile(rb"\x1b(\[[ -?]*)?\Z")


class Screen:
    def __init__(self, columns, rows):
        self.pyte = pyte.Screen(columns, rows)
        self._stream = pyte.ByteStream(self.pyte)
        self._held = b""

    def feed(self, data):
        data = self._held + data
        cut = UNFINISHED.search(data)
        data, self._held = (data[: cut.start()], cut[0]) if cut else (data, b"")
        self._stream.feed(UNKNOWN.sub(b"", data))

    def cells(self):
        buffer = self.pyte.buffer
        return [[buffer[y][x] for x in range(self.pyte.columns)] for y in range(self.pyte.lines)]

    @property
    def text(self):
        return "\n".join("".join(cell.data for cell in row).rstrip() for row in self.cells())

    def fact(self, label):
        found = re.search(rf"(?:^|  ){re.escape(label)} +(\S+)", self.text, re.MULTILINE)
        return found and found[1]

    def ghost(self):
        """The screen columns that the ghost covers."""
        return sorted({x for row in self.cells() for x, c in enumerate(row) if c.data == "░"})

    def looks(self):
        """What can be seen, which for a plain space is only its background."""
        return [
            [(c.bg,) if c.data == " " and not c.reverse else tuple(c) for c in row]
            for row in self.cells()
        ]


def shows_cards(text):
    """Right goes through every card in turn, as Down goes through a menu."""
    return bool(re.search(r"(→|Right) +(↑ +↓ +|Up Down )?(choose|고르기)", text))
