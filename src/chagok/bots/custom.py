"""Bots from the public API: a function that is shown a turn as plain data, and picks a move."""

from collections.abc import Callable
from typing import Any

from chagok.blocks.pieces import Piece
from chagok.blocks.placements import search_for
from chagok.bots.blocks import situation as blocks
from chagok.bots.chains import situation as chains
from chagok.bots.game_bot import Move, Situation
from chagok.bots.levels import TOP
from chagok.bots.match_bots import MatchBots
from chagok.bots.player import BotPlayer, MoveChooser, Thinking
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
    finish(MatchBots(recording, players=[BotPlayer(recording.match, 0, _mind(bot))]).play_out(most))
    return outcome(recording.match) | {"replay": recording.take()}


def _mind(bot: Bot) -> MoveChooser:
    def think(situation: Situation) -> Thinking:
        turn, offers = (
            _blocks(situation) if isinstance(situation, blocks.Situation) else _chains(situation)
        )
        if not offers:
            return []
        chosen = bot(turn | {"incoming": situation.incoming, "moves": [data for data, _ in offers]})
        yield None
        for data, move in offers:
            if data == chosen:
                return [move]
        raise Problem('a bot must return one of turn["moves"], not {value}', value=brief(chosen))

    return think


def _blocks(situation: blocks.Situation) -> tuple[Data, list[tuple[Data, Move]]]:
    offers = []
    for letter in dict.fromkeys(situation.queue[0] + situation.other_piece):
        for shape, x, y, spin in search_for(situation.rules, letter).placements(situation.board):
            piece = Piece(shape, x, y)
            placed = situation.board.with_piece(piece)
            data = {
                "piece": letter,
                "cells": [list(cell) for cell in piece.cells],
                "spin": spin.name.lower(),
                "lines": len(placed.full_rows()),
                "after": list(reversed(placed.cleared().rows)),
            }
            offers.append((data, blocks.Move(piece, spin)))
    board = list(reversed(situation.board.rows))
    return {"board": board, "queue": list(situation.queue), "hold": situation.hold or None}, offers


def _chains(situation: chains.Situation) -> tuple[Data, list[tuple[Data, Move]]]:
    grid, offers = analysis.GRID, []
    for x, turn in spots(situation.rules, grid.heights(situation.field), grid.rows_kept - 2):
        field = grid.dropped(situation.field, Pair(situation.pairs[0], x, grid.height, turn).cells)[
            0
        ]
        offers.append(({"x": x, "turn": turn} | analysis.chain(field), chains.Move(x, turn)))
    return {
        "field": list(reversed(grid.rows(situation.field))),
        "pairs": list(situation.pairs),
    }, offers
