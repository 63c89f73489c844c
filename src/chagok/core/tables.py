"""Tables of numbers, as rule sets hold them."""


def nth(table: tuple[int, ...], index: int) -> int:
    """An entry of a table whose last entry goes on for ever."""
    return table[index] if index < len(table) else table[-1]
