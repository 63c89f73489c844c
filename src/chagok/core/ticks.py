"""Game time is a whole number of ticks, sixty to a second."""

SECOND = 60
TENTHS = 10  # in a tick. Only held keys are timed this finely; see `autoshift.py`
MINUTE = 60 * SECOND
NEVER = 2**40  # a tick that no game reaches


def clock(ticks: int, places: int = 0) -> str:
    """A duration as players write it: 1:05, 1:05.25 or 1:00:05."""
    seconds, rest = divmod(ticks, SECOND)
    minutes, seconds = divmod(seconds, 60)
    hours, minutes = divmod(minutes, 60)
    whole = f"{hours}:{minutes:02}:{seconds:02}" if hours else f"{minutes}:{seconds:02}"
    return f"{whole}.{rest * 10**places // SECOND:0{places}}" if places else whole
