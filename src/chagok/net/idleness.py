"""When somebody who does nothing is warned that they will be disconnected."""

from math import ceil

from chagok.net.encoding import encode_refusal
from chagok.net.reasons import Refusal

WARNING_SECONDS = 60
REPEAT_SECONDS = 5  # a little less than a client shows it for, so that it stays on the screen


def idle_warning(active_at: float, limit: int, before: float, now: float) -> bytes | None:
    """The message to send, if one has come due between the time `before` and now."""
    left, left_before = active_at + limit - now, active_at + limit - before
    seconds = ceil(left / REPEAT_SECONDS) * REPEAT_SECONDS
    if left_before > seconds and 0 < seconds <= min(WARNING_SECONDS, limit / 2):
        return encode_refusal(Refusal("idle_soon", seconds), final=False)
    return None
