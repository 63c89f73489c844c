"""Whole numbers as bytes, of which a small number takes only one."""

from collections.abc import Iterator

from chagok.core.problem import Problem


def write_number(out: bytearray, number: int) -> None:
    """Seven bits a byte, the lowest first. The top bit of a byte says that more follow."""
    while number > 127:
        out.append(number & 127 | 128)
        number >>= 7
    out.append(number)


def read_number(data: Iterator[int], first: int | None = None) -> int:
    """The reverse of `write_number`. `first` is its first byte, if that has been taken already."""
    number = 0
    for shift in range(0, 70, 7):
        byte = next(data, None) if shift or first is None else first
        if byte is None:
            break
        number |= (byte & 127) << shift
        if byte < 128:
            return number
    raise Problem("a number in it is malformed")
