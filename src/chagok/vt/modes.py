"""The escape sequences that take a terminal over, and give it back."""

ENTER = (
    "\x1b[?1049h"  # use the alternate screen, which keeps the shell's text for later
    "\x1b[?25l"  # hide the cursor
    "\x1b[?7l"  # do not wrap at the right edge
    "\x1b[?1004h"  # report when the window loses focus
    "\x1b[?2004h"  # mark the start and end of a paste
    "\x1b[>15u"  # use the kitty keyboard protocol, which reports releases
    # Two questions. We do not wait for the answers, which arrive as keys do.
    "\x1b[?u"  # is that protocol on?
    "\x1b[?2026$p"  # can you show a frame all at once?
)
LEAVE = (
    "\x18"  # cancel any sequence that a slow line cut off
    "\x1b[?2026l"  # end any frame
    "\x1b[<u\x1b[?2004l\x1b[?1004l\x1b[?7h"  # undo the modes above
    "\x1b[0m\x1b[2J\x1b[H"  # clear up, in case there is no alternate screen
    "\x1b[?25h\x1b[?1049l"  # bring back the cursor, and the shell's screen
)
WINDOWS_ENTER, WINDOWS_LEAVE = "\x1b[?9001h", "\x1b[?9001l"  # win32-input-mode, for releases
# An input method's text comes through only while the kitty keyboard protocol is off.
BEGIN_TYPING, END_TYPING = "\x1b[=0u", "\x1b[=15u"
CLEAR = "\x1b[0m\x1b[2J"
BEGIN_FRAME, END_FRAME = "\x1b[?2026h", "\x1b[?2026l"  # what is between is shown all at once
WHO_ARE_YOU = "\x1b[c"  # a question that every terminal answers


def answered(received: bytes) -> bool:
    """Say whether the answer to `WHO_ARE_YOU` has come, and so every key report before it."""
    _, _, answer = received.partition(b"\x1b[?")
    return b"c" in answer


def copy(text: str) -> str:
    """Ask the terminal to put text on the clipboard. Not every one will."""
    from base64 import b64encode

    return f"\x1b]52;c;{b64encode(text.encode()).decode()}\x07"
