"""`chagok import` of a TETR.IO replay."""

import os
from typing import Any

from chagok.cli.common import Context, print_json, print_table, print_text
from chagok.core.problem import Translate, plain
from chagok.core.slices import finish
from chagok.core.ticks import clock
from chagok.storage.disk import DiskStore
from chagok.storage.files import naming
from chagok.tetrio.importing import ImportedPlayer, ImportedRound, import_file
from chagok.tetrio.well import Placement
from chagok.ui.views.imported import differences, outcome


def import_replay(context: Context, file: str, data: bytes, as_json: bool) -> None:
    with naming(file):
        rounds = finish(import_file(data))
    store, folder = DiskStore(context.folders), os.path.abspath(context.folders.replays)
    paths = [os.path.join(folder, store.keep_replay(each.title, each.replay)) for each in rounds]
    if not as_json:
        _print_summary(rounds, paths, context.say)
        return
    for each, path in zip(rounds, paths, strict=True):
        for player in each.players:
            print_json({"round": each.number, **_player(player), "replay": path}, indent=None)


def _player(player: ImportedPlayer) -> dict[str, Any]:
    return {
        "seat": player.place,
        "name": player.name,
        "agrees": player.agrees,
        "found": player.found._asdict(),
        "recorded": player.recorded._asdict(),
        "pieces": [_piece(placement) for placement in player.placements],
    }


def _piece(placement: Placement) -> dict[str, Any]:
    return {
        "piece": placement.piece.shape.letter,
        "cells": placement.piece.cells,
        "frame": placement.frame,
        "spin": placement.spin.name.lower(),
        "lines": placement.lines,
        "attack": placement.attack,
    }


def _print_summary(rounds: list[ImportedRound], paths: list[str], say: Translate) -> None:
    rows: list[tuple[str, ...]] = []
    for each in rounds:
        title = say("Round {number}").format(number=each.number)
        check = say("agrees with the file") if each.agrees else say("DIFFERS from the file")
        rows.append((title, outcome(each, say), clock(each.ticks), check))
    print_table(rows, "<<><")
    for each, (title, *_) in zip(rounds, rows, strict=True):
        for sentence in differences(each, say):
            print_text(f"{title}, {sentence}")
    print_text(say("Kept among your replays.") + " " + say("To watch the first:"))
    print_text(f"  chagok replay {plain(paths[0])}")
