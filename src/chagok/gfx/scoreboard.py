"""A match's score and its clock, in a column between the wells or in a strip above them."""

from chagok.gfx.images import Box, Panel, Stamp
from chagok.gfx.style import CARD, GOLD, RIM
from chagok.gfx.text import Font
from chagok.ui.scene.game import Rounds, Scoreboard
from chagok.ui.scene.page import Tone


def scoreboard_stamps(font: Font, board: Scoreboard, box: Box) -> list[Stamp]:
    if box.width > box.height:
        return _strip(font, board, box)
    unit, room = box.width / 4, 0.88 * box.width  # its own unit, so that it grows with its box
    middle, top = box.x + box.width / 2, box.y + 0.3 * box.height
    y, stamps = top + 0.3 * unit, []
    if len(board.rounds) == 2 or not board.goal:
        score = font.whole(board.score, 1.5 * unit, Tone.STRONG, room)._replace(colour=GOLD)
        stamps.append(font.centred(score, middle, y + 0.9 * unit))
        y += 1.8 * unit
    else:
        for rounds in board.rounds:
            stamps += _line(font, rounds, middle, y + 0.5 * unit, unit)
            y += 0.95 * unit
    if board.goal:
        for line in font.wrap(board.goal, 0.52 * unit, Tone.DIM, room):
            stamps.append(font.centred(line, middle, y + 0.7 * line.size))
            y += 1.4 * line.size
    clock = font.whole(board.clock, 0.9 * unit, Tone.STRONG, room)
    stamps.append(font.centred(clock, middle, y + 0.7 * unit))
    return _card(Box(box.x, round(top), box.width, round(y + 1.6 * unit - top)), unit) + stamps


def _line(font: Font, rounds: Rounds, middle: float, y: float, unit: float) -> list[Stamp]:
    name = font.words(rounds.name, 0.52 * unit, Tone.PLAIN, 2.5 * unit)
    won = font.words(str(rounds.won), 0.7 * unit, Tone.STRONG)._replace(colour=GOLD)
    return [font.put(name, middle - 1.7 * unit, y), font.put(won, middle + 1.7 * unit, y, ">")]


def _strip(font: Font, board: Scoreboard, box: Box) -> list[Stamp]:
    tall, y = box.height, box.y + box.height / 2
    left, middle, right = (box.x + box.width * part for part in (0.04, 0.5, 0.96))
    score = font.whole(board.score, 0.7 * tall, Tone.STRONG, 0.4 * box.width)._replace(colour=GOLD)
    goal = font.words(board.goal, 0.4 * tall, Tone.DIM, 0.25 * box.width)
    clock = font.whole(board.clock, 0.5 * tall, Tone.STRONG, 0.25 * box.width)
    words = font.put(goal, left, y), font.centred(score, middle, y), font.put(clock, right, y, ">")
    return [*_card(box, tall), *words]


def _card(box: Box, unit: float) -> list[Stamp]:
    card = Panel(box.width, box.height, round(0.4 * unit), CARD)
    rim = card._replace(colour=RIM, edge=max(1, round(0.06 * unit)))
    return [Stamp(box.x, box.y, card), Stamp(box.x, box.y, rim)]
