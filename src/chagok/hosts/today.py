"""The date, for screens, which read no clock themselves."""

import time


def today() -> str:
    """In local time, as in 2027-01-31."""
    return time.strftime("%Y-%m-%d")
