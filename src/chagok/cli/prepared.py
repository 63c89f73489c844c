"""Games that `chagok play` sets up further: those from a position, and practice."""

import argparse

from chagok.cli.position import load_pages, page_number
from chagok.core.problem import Problem
from chagok.match.positions import PositionPage
from chagok.match.practice import playable
from chagok.match.setup import Setup
from chagok.storage.files import naming
from chagok.ui.app import App
from chagok.ui.scene.page import Tone
from chagok.ui.screens.play.play import PlayScreen
from chagok.ui.screens.play.practice import PracticeScreen


def prepared_game(
    app: App, setup: Setup, commands: dict[int, str], options: argparse.Namespace
) -> PlayScreen:
    pages: tuple[PositionPage, ...] = ()
    page = 0
    if options.start is not None:
        setup, pages, page = _from_position(setup, options.start, options.page)
    screen = PlayScreen.begin(app, setup, options.seed is not None, commands)
    if isinstance(screen, PracticeScreen):
        screen.offer_pages(pages, page)
        if options.level is not None:
            screen.fall()
    elif pages[page].comment:
        app.notify(pages[page].comment, Tone.PLAIN)
    return screen


def _from_position(
    setup: Setup, typed: str, page_typed: str | None
) -> tuple[Setup, tuple[PositionPage, ...], int]:
    """Everyone with the first player's game and well starts from it."""
    if typed == "-":
        raise Problem("standard input is the keyboard here; name a file").at("--from")
    rules = setup.seats[0].rules
    pages = load_pages(typed, rules)
    page = page_number(page_typed, pages) - 1
    with naming("--from"):
        start = playable(pages[page].position, rules, setup.seats[0].seed)
    seats = [
        seat._replace(start=start)
        if (seat.rules.game, seat.rules.size) == (rules.game, rules.size)
        else seat
        for seat in setup.seats
    ]
    return setup._replace(seats=tuple(seats), scored=False), pages, page
