"""Chains by a plain flood fill: the second opinion for tests, and the baseline for speed."""

POWER = [0, 8, 16, *range(32, 700, 32)]
COLOUR_BONUS = [0, 3, 6, 12, 24]
GROUP_BONUS = [0, 2, 3, 4, 5, 6, 7, 10]


def columns_of(rows):
    """Columns from the floor up, from rows drawn from the top down."""
    return [[row[x] for row in reversed(rows) if row[x] != "."][:13] for x in range(6)]


def neighbours(columns, x, y):
    for nx, ny in (x + 1, y), (x - 1, y), (x, y + 1), (x, y - 1):
        if 0 <= nx < 6 and 0 <= ny < 12 and ny < len(columns[nx]):
            yield nx, ny


def groups_in(columns):
    seen = set()
    for x, column in enumerate(columns):
        for y, colour in enumerate(column[:12]):
            if colour == "O" or (x, y) in seen:
                continue
            seen.add((x, y))
            group = [(x, y)]
            for cell in group:
                for near in neighbours(columns, *cell):
                    if near not in seen and columns[near[0]][near[1]] == colour:
                        seen.add(near)
                        group.append(near)
            if len(group) >= 4:
                yield colour, group


def flood_fill(columns):
    """The chain's length, its score, and the columns left."""
    chain = score = 0
    while groups := list(groups_in(columns)):
        popped = {cell for _, group in groups for cell in group}
        bonus = POWER[chain] + COLOUR_BONUS[len({colour for colour, _ in groups}) - 1]
        bonus += sum(GROUP_BONUS[min(len(group), 11) - 4] for _, group in groups)
        chain += 1
        score += 10 * len(popped) * max(1, min(bonus, 999))
        beside = {near for cell in popped for near in neighbours(columns, *cell)}
        popped |= {(x, y) for x, y in beside if columns[x][y] == "O"}
        columns = [
            [cell for y, cell in enumerate(column) if (x, y) not in popped]
            for x, column in enumerate(columns)
        ]
    return chain, score, columns
