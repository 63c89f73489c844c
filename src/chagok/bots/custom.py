"""Bots from the public API: a function that is shown a turn as plain data, and picks a move."""

from collections.abc import Callable
from typing import Any

from chagok.blocks.pieces import Piece
from chagok.blocks.placements import search_for
from chagok.bots.blocks import sight as blocks
from chagok.bots.chains import sight as chains
from chagok.bots.craft import Move, Sight
from chagok.bots.crew import Crew
from chagok.bots.levels import TOP
from chagok.bots.player import Mind, Player, Thought
from chagok.bots.trial import outcome, piece_limit, solo_trial, versus_trial
from chagok.chains import analysis
from chagok.chains.pair import Pair
from chagok.chains.paths import spots
from chagok.core.problem import Problem
from chagok.core.schema import OneOf, brief
from chagok.core.slices import finish
from chagok.match.games import GAMES
from chagok.match.setup import BOT_LEVEL, SEED
from chagok.replay.recording import Recording

Data = dict[str, Any]
Bot = Callable[[Data], Data]


def play(game: object, bot: Bot, seed: object, pieces: object, against: object) -> Data:
    """The bot's keys come at its opponent's pace, so that only judgement differs."""
    rules = GAMES[OneOf(*GAMES).read(game, "game")].default_rules
    seed = int(SEED.read(seed, "seed"))
    if not callable(bot):
        raise Problem("must be a function").at("bot")
    if against is None:
        setup = solo_trial(rules, TOP, seed)
    else:
        setup = versus_trial([rules] * 2, [int(BOT_LEVEL.read(against, "against"))] * 2, seed)
    most = piece_limit(setup, pieces, "pieces")
    seats = (setup.seats[0]._replace(name="API"), *setup.seats[1:])
    recording = Recording.begin(setup._replace(seats=seats))
    finish(Crew(recording, players=[Player(recording.match, 0, _mind(bot))]).play_out(most))
    return outcome(recording.match) | {"replay": recording.take()}


def _mind(bot: Bot) -> Mind:
    def think(sight: Sight) -> Thought:
        turn, offers = _blocks(sight) if isinstance(sight, blocks.Sight) else _chains(sight)
        if not offers:
            return []
        chosen = bot(turn | {"incoming": sight.incoming, "moves": [data for data, _ in offers]})
        yield None
        for data, move in offers:
            if data == chosen:
                return [move]
        raise Problem('a bot must return one of turn["moves"], not {value}', value=brief(chosen))

    return think


def _blocks(sight: blocks.Sight) -> tuple[Data, list[tuple[Data, Move]]]:
    offers = []
    for letter in dict.fromkeys(sight.queue[0] + sight.other_piece):
        for shape, x, y, spin in search_for(sight.rules, letter).placements(sight.board):
            piece = Piece(shape, x, y)
            placed = sight.board.with_piece(piece)
            data = {
                "piece": letter,
                "cells": [list(cell) for cell in piece.cells],
                "spin": spin.name.lower(),
                "lines": len(placed.full_rows()),
                "after": list(reversed(placed.cleared().rows)),
            }
            offers.append((data, blocks.Move(piece, spin)))
    board = list(reversed(sight.board.rows))
    return {"board": board, "queue": list(sight.queue), "hold": sight.hold or None}, offers


def _chains(sight: chains.Sight) -> tuple[Data, list[tuple[Data, Move]]]:
    grid, offers = analysis.GRID, []
    for x, turn in spots(sight.rules, grid.heights(sight.field), grid.rows_kept - 2):
        field = grid.dropped(sight.field, Pair(sight.pairs[0], x, grid.height, turn).cells)[0]
        offers.append(({"x": x, "turn": turn} | analysis.chain(field), chains.Move(x, turn)))
    return {"field": list(reversed(grid.rows(sight.field))), "pairs": list(sight.pairs)}, offers
