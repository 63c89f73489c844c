"""A match's score and its clock: on a card between the wells, or in a strip above them."""

from chagok.gfx.images import Box, Panel, Stamp
from chagok.gfx.style import CARD, GOLD, RIM
from chagok.gfx.text import Font
from chagok.ui.scene.game import Scoreboard
from chagok.ui.scene.page import Tone

STRIP_SHAPE = 4  # width over height, from which everything goes on one line


def scoreboard_stamps(font: Font, board: Scoreboard, box: Box) -> list[Stamp]:
    if box.width > STRIP_SHAPE * box.height:
        return _strip(font, board, box)
    tall, room, middle = box.height, 0.88 * box.width, box.x + box.width / 2
    score = font.whole(board.score, 0.42 * tall, Tone.STRONG, room)._replace(colour=GOLD)
    goal = font.whole(board.goal, 0.12 * tall, Tone.DIM, room)
    clock = font.whole(board.clock, 0.19 * tall, Tone.STRONG, room)
    lines = [words for words in (score, goal, clock) if words.text]
    gap = (tall - sum(words.size for words in lines)) / (len(lines) + 2)
    y, stamps = box.y + 1.3 * gap, _card(box, 0.14 * min(tall, box.width))
    for words in lines:
        stamps.append(font.centred(words, middle, y + words.size / 2))
        y += words.size + gap
    return stamps


def _strip(font: Font, board: Scoreboard, box: Box) -> list[Stamp]:
    tall, y = box.height, box.y + box.height / 2
    left, middle, right = (box.x + box.width * part for part in (0.04, 0.5, 0.96))
    score = font.whole(board.score, 0.7 * tall, Tone.STRONG, 0.36 * box.width)._replace(colour=GOLD)
    goal = font.words(board.goal, 0.4 * tall, Tone.DIM, 0.27 * box.width)
    clock = font.whole(board.clock, 0.5 * tall, Tone.STRONG, 0.25 * box.width)
    words = font.put(goal, left, y), font.centred(score, middle, y), font.put(clock, right, y, ">")
    return [*_card(box, 0.4 * tall), *words]


def _card(box: Box, radius: float) -> list[Stamp]:
    card = Panel(box.width, box.height, round(radius), CARD)
    rim = card._replace(colour=RIM, edge=max(1, round(radius / 7)))
    return [Stamp(box.x, box.y, card), Stamp(box.x, box.y, rim)]
