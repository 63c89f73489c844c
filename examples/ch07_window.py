"""Chapter 7: the same game in a window, with the rules untouched."""

import sys
import time

from ch01_board import EMPTY
from ch05_game import message
from ch06_stages import StageGame

try:
    import pygame
except ImportError:
    sys.exit("This chapter needs pygame-ce. Install it with: python -m pip install pygame-ce")

CELL = 32  # pixels
COLOURS = {
    EMPTY: "gray15",
    "I": "cyan3",
    "O": "gold",
    "T": "orchid",
    "S": "green3",
    "Z": "tomato",
    "J": "royalblue",
    "L": "orange",
}
KEYS = {
    pygame.K_LEFT: "left",
    pygame.K_RIGHT: "right",
    pygame.K_UP: "turn",
    pygame.K_DOWN: "down",
    pygame.K_SPACE: "drop",
    pygame.K_q: "quit",
}


def read_actions():
    """All that the player has done since we last asked."""
    actions = []
    for event in pygame.event.get():
        if event.type == pygame.QUIT:  # the window's close button
            actions.append("quit")
        elif event.type == pygame.KEYDOWN and event.key in KEYS:
            actions.append(KEYS[event.key])
    return actions


def draw_cells(window, rows, left, top):
    """Draw a board or a shape. `left` and `top` are counted in cells."""
    for y, row in enumerate(rows):
        for x, cell in enumerate(row):
            square = ((left + x) * CELL, (top + y) * CELL, CELL - 1, CELL - 1)
            pygame.draw.rect(window, COLOURS[cell], square)


def draw_text(window, font, text, left, top):
    window.blit(font.render(text, True, "white"), (left * CELL, top * CELL))


def draw(window, font, game):
    window.fill("black")
    draw_cells(window, game.view(), 1, 1)
    draw_text(window, font, "Next", 12, 1)
    draw_cells(window, game.next_piece.shape, 12, 2)
    for number, fact in enumerate(game.facts()):
        draw_text(window, font, fact, 12, 7 + number)
    draw_text(window, font, message(game), 1, 16.5)
    pygame.display.flip()


def play(game):
    window = pygame.display.set_mode((17 * CELL, 18 * CELL))
    pygame.display.set_caption("Falling pieces")
    pygame.key.set_repeat(250, 50)  # a held key repeats after 250 ms, and then every 50
    font = pygame.font.Font(None, 28)
    clock = pygame.time.Clock()
    last_fall = time.monotonic()
    while True:
        draw(window, font, game)
        for action in read_actions():
            if action == "quit":
                return
            game.step(action)
        if time.monotonic() >= last_fall + game.delay():
            last_fall = time.monotonic()
            game.step("fall")
        clock.tick(60)


def main():
    game = StageGame()
    pygame.display.init()
    pygame.font.init()
    try:
        play(game)
    except KeyboardInterrupt:  # Ctrl-C, in the terminal that started us
        print()
    finally:
        pygame.quit()
    print(f"You scored {game.score}.")


if __name__ == "__main__":
    main()
