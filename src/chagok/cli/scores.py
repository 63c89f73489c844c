"""`chagok scores`."""

import argparse
import json
import os
from collections.abc import Iterator
from itertools import islice

from chagok.cli.common import Context, print_table, print_text
from chagok.core.problem import Translate, plain
from chagok.core.ticks import SECOND
from chagok.match.ranking import mode_of
from chagok.progress.tables import ScoreTables
from chagok.storage.disk import DiskStore
from chagok.storage.scores import ScoreDatabase
from chagok.ui.screens.history.scores import SHOWN, scores_table, table_title

EXAMPLE = "chagok scores --json"
PRINTED_AT_ONCE = 500  # scores


def configure(parser: argparse.ArgumentParser, say: Translate) -> None:
    parser.add_argument("--json", action="store_true", help=say("every score, as JSON"))


def run(context: Context, options: argparse.Namespace) -> int:
    store = DiskStore(context.folders)
    if options.json:
        store.unfinished()  # this enters any score that a crash held back
        with ScoreDatabase(context.folders.scores_file).reading() as rows:
            print_json_list(_entries(ScoreTables(rows), context.folders.replays))
        return 0
    tables = store.tables(SHOWN)
    for number, scores in enumerate(tables):
        table = scores_table(scores, context.say)
        if number:
            print()
        print_text(plain(table_title(scores[0], context.say)))
        print_table([table.head, *table.rows], table.align)
    if not tables:
        print_text(context.say("No scores yet. Finish a game to set one."))
    return 0


def _entries(tables: ScoreTables[int], replays: str) -> Iterator[dict[str, object]]:
    for table in tables.latest_first():
        mode, rule_changes, seed = mode_of(table), table.rule_changes, table.seed
        assert mode
        for rank, score in enumerate(tables.ranked(table), 1):
            yield {
                "game": table.game,
                "mode": mode.name,
                "parameters": mode.values,
                "level": table.level,
                "rules": score.label,
                "rule_changes": rule_changes,
                "chosen_seed": seed,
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


def print_json_list(values: Iterator[object]) -> None:
    """The same as `print_json` of a list, but holding only a few values at a time."""
    opening = "["
    while some := list(islice(values, PRINTED_AT_ONCE)):
        lines = json.dumps(some, indent=2).removeprefix("[").removesuffix("\n]")
        print(opening + lines, end="")
        opening = ","
    print("[]" if opening == "[" else "\n]")
