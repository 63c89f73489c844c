"""The sequences that take a terminal over, and give it back."""

# Alternate screen, no cursor, no wrapping, focus reports, bracketed paste, and the kitty
# keyboard protocol with releases. Then two questions, whose answers arrive like keys.
ENTER = "\x1b[?1049h\x1b[?25l\x1b[?7l\x1b[?1004h\x1b[?2004h\x1b[>15u\x1b[?u\x1b[?2026$p"
# CAN ends a sequence that a slow line cut off.
LEAVE = (
    "\x18\x1b[?2026l\x1b[<u\x1b[?2004l\x1b[?1004l\x1b[?7h\x1b[0m\x1b[2J\x1b[H\x1b[?25h\x1b[?1049l"
)
WINDOWS_ENTER, WINDOWS_LEAVE = "\x1b[?9001h", "\x1b[?9001l"
# An input method's text comes through only without the keyboard protocol.
TYPING = {True: "\x1b[=0u", False: "\x1b[=15u"}
CLEAR = "\x1b[0m\x1b[2J"
BEGIN_FRAME, END_FRAME = "\x1b[?2026h", "\x1b[?2026l"
WHO_ARE_YOU = "\x1b[c"


def answered(heard: bytes) -> bool:
    """Whether the answer to `WHO_ARE_YOU` has come, and so every key report before it."""
    return b"c" in heard.partition(b"\x1b[?")[2]


def copy(text: str) -> str:
    """Ask the terminal to put text on the clipboard. Not every one will."""
    from base64 import b64encode

    return f"\x1b]52;c;{b64encode(text.encode()).decode()}\x07"
