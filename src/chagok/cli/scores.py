"""`chagok scores`."""

import argparse
import os

from chagok.cli.common import Context, print_json, print_table, print_text
from chagok.core.problem import Translate, plain
from chagok.core.ticks import SECOND
from chagok.match.ranking import Score
from chagok.storage.disk import DiskStore
from chagok.ui.screens.history.scores import SHOWN, scores_table, table_title

EXAMPLE = "chagok scores --json"


def configure(parser: argparse.ArgumentParser, say: Translate) -> None:
    parser.add_argument("--json", action="store_true", help=say("every score, as JSON"))


def run(context: Context, options: argparse.Namespace) -> int:
    tables = DiskStore(context.folders).tables(None if options.json else SHOWN)
    if options.json:
        replays = context.folders.replays
        print_json([_entry(s, rank, replays) for top in tables for rank, s in enumerate(top, 1)])
        return 0
    for number, scores in enumerate(tables):
        table = scores_table(scores, context.say)
        if number:
            print()
        print_text(plain(table_title(scores[0], context.say)))
        print_table([table.head, *table.rows], table.align)
    if not tables:
        print_text(context.say("No scores yet. Finish a game to set one."))
    return 0


def _entry(score: Score, rank: int, replays: str) -> dict[str, object]:
    return {
        "game": score.table.game,
        "mode": score.mode.name,
        "parameters": score.mode.values,
        "level": score.table.level,
        "rules": score.label,
        "rule_changes": score.table.rule_changes,
        "chosen_seed": score.table.seed,
        "rank": rank,
        "score": score.score,
        "ticks": score.ticks,
        "seconds": round(score.ticks / SECOND, 3),
        "pieces": score.pieces,
        "end": score.end,
        "statistics": score.statistics,
        "played": score.played,
        "replay": os.path.join(replays, score.replay),
    }
