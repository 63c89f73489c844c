"""Draws cards as patches of colour. The selected one is brighter, and has a > before its title."""

from chagok.ui.scene.page import Card, CardRow, Cards, CardShape
from chagok.ui.scene.pictures import Board, Face, Icon
from chagok.ui.scene.themes import mix
from chagok.vt.colour import BOLD, PLAIN, REVERSE, Depth, Style, style
from chagok.vt.lines import ROOMY, TIGHT, Lines, Space, boxed, side_by_side, stacked, width_of
from chagok.vt.pictures import board_lines, face_lines, has_small_pixels, symbol
from chagok.vt.text import Line, pad, shown, width, wrap

_WIDEST = 78, 78, 104  # for each size of page
_LEAST_FOR_WORDS = 18  # columns, or a card does without its picture
_DARK = 0x141414


def cards_lines(cards: Cards, space: Space) -> Lines:
    columns, first, rows = min(space.columns, _WIDEST[space.size]), 0, []
    for row in cards.rows:
        selected = None if cards.selected is None else cards.selected - first
        rows.append(_row(row, selected, space._replace(columns=columns)))
        first += len(row.cards)
    return stacked(rows, 0 if space.size == TIGHT else 1)


def _row(row: CardRow, selected: int | None, space: Space) -> Lines:
    gap, count = 2 if space.size == ROOMY else 1, len(row.cards)
    drawn = [
        _CardText(card, row.shape, number == selected, space)
        for number, card in enumerate(row.cards)
    ]
    # Each card has the columns that its title needs, and they share the rest.
    room = space.columns - gap * (count - 1)
    needs = [card.least_columns for card in drawn]
    if max(needs) <= room // count or sum(needs) > room:
        needs = [0] * count
    share, odd = divmod(room - sum(needs), count)
    widths = [need + share + (1 if number < odd else 0) for number, need in enumerate(needs)]
    insides = [card.lines(columns) for card, columns in zip(drawn, widths, strict=True)]
    rows = max(map(len, insides)) + (2 if space.size == ROOMY else 0)
    patches = zip(drawn, insides, widths, strict=True)
    return side_by_side(
        [boxed(lines, wide, rows, card.plain) for card, lines, wide in patches], gap
    )


class _CardText:
    """What is written and drawn on one card."""

    def __init__(self, card: Card, shape: CardShape, selected: bool, space: Space) -> None:
        self._card, self._shape, self._space = card, shape, space
        look, depth = space.look, space.look.depth
        self._paper: int | None = None
        if depth in (Depth.TRUE, Depth.INDEXED):
            self._paper = _paper(card, selected, depth)
            self.plain = style(depth, 0xEEEEEE if selected else 0xB2B2B2, self._paper)
            self._strong = style(depth, 0xFFFFFF, self._paper, BOLD)
        else:
            self.plain = PLAIN
            self._strong = Style(effect=REVERSE if selected else BOLD)
        self._icon = symbol(card.picture, look) if isinstance(card.picture, Icon) else ""
        # The selected card's mark takes the place of its icon, so that the title does not move.
        self._title = f"{'>' if selected else self._icon or ' '} {shown(card.title, look)}"
        tick = "✓" if look.unicode else "*"
        self._note = f"{tick if card.ticked else ''} {shown(card.note, look)}".strip()
        self.least_columns = width(self._title) + 2

    def lines(self, columns: int) -> Lines:
        if self._shape is CardShape.BUTTON:
            return [((pad(f"{self._title} {self._note}".rstrip(), columns, "^"), self._strong),)]
        return self._tall(columns) if self._shape is CardShape.TALL else self._wide(columns)

    def _picture(self) -> Lines:
        picture, (look, _, size, _) = self._card.picture, self._space
        if isinstance(picture, Face):
            face = face_lines(picture, look, self._paper)
            return face[1:] if size == TIGHT or self._shape is not CardShape.TALL else face
        if isinstance(picture, Board) and has_small_pixels(look):
            return board_lines(picture, look, rows=3, columns=picture.width)
        return []

    def _about(self, columns: int) -> Lines:
        about = shown(self._card.about, self._space.look)
        return [((line, self.plain),) for line in wrap(about, columns)] if about else []

    def _tall(self, columns: int) -> Lines:
        title: Line = ((pad(f"{self._title}  ", columns, "^"), self._strong),)
        note: Lines = [((pad(self._note, columns, "^"), self.plain),)] if self._note else []
        return [*self._picture(), title, *self._about(columns - 2), *note]

    def _wide(self, columns: int) -> Lines:
        margin = 2 if self._space.size == ROOMY else 1
        picture = self._picture()
        if width_of(picture) + max(_LEAST_FOR_WORDS, self.least_columns) + margin > columns:
            picture = []
        room = columns - 2 * margin - width_of(picture) - (1 if picture else 0)
        beside = width(self._title) + width(self._note) + 1 <= room
        note = self._note if beside else ""
        words: Lines = [((pad(self._title, room - width(note)), self._strong), (note, self.plain))]
        below = [text for ((text, _),) in self._about(room - 2)]
        if not beside and self._note:
            below.append(self._note)
        words += [((pad(f"  {text}", room), self.plain),) for text in below]
        return side_by_side([picture, words], 1, self.plain)


def _paper(card: Card, selected: bool, depth: Depth) -> int:
    if selected:
        return mix(card.hue, _DARK, 38)
    # The 256 colours have no dark tints, only dark greys.
    return mix(card.hue, _DARK, 84) if depth is Depth.TRUE else 0x303030
