"""`chagok stats`."""

import argparse
import csv
import io
import sys
from collections.abc import Iterable

from chagok.cli.common import Context, print_json, print_table, print_text, refuse_with
from chagok.cli.progress import progress_bar
from chagok.core.problem import Translate
from chagok.core.spreadsheet import never_a_formula
from chagok.core.ticks import SECOND
from chagok.hosts.today import today
from chagok.match.games import GAMES
from chagok.match.ranking import Score
from chagok.progress.attempt import Attempt
from chagok.progress.profile import MEASURES, Profile, profile_of
from chagok.progress.totals import Totals
from chagok.storage.disk import DiskStore
from chagok.ui.views.figures import headline_of
from chagok.ui.views.progress import GRAPHS, best_title, total_facts

EXAMPLE = "chagok stats --csv > games.csv"
DAYS_SHOWN = 14
COLUMNS = (
    *("played", "game", "mode", "rules", "finished", "end", "won", "seconds", "pieces", "score"),
    *("lines", "attack", "longest_chain", "keys", "finesse_judged", "finesse_faults", "daily"),
)


def configure(parser: argparse.ArgumentParser, say: Translate) -> None:
    parser.add_argument(
        "--json", action="store_true", help=say("the totals and each day's, as JSON")
    )
    parser.add_argument("--csv", action="store_true", help=say("every attempt, for a spreadsheet"))


def run(context: Context, options: argparse.Namespace) -> int:
    if options.json:
        refuse_with("--json", options, "csv")
    store = DiskStore(context.folders)
    store.unfinished()  # this enters any score that a crash held back
    with progress_bar() as show:
        for part_done in store.catch_up(context.settings.name):
            show(part_done, context.say("Adding your earlier games"))
    if options.csv:
        _print_csv(store.history.attempts())
        return 0
    profile = profile_of(store.history, store.personal_bests(), today())
    if options.json:
        print_json(_as_json(profile))
    else:
        _print_profile(profile, context.say)
    return 0


def _print_profile(profile: Profile, say: Translate) -> None:
    if not profile.totals.attempts:
        print_text(say("Your progress starts with your first game."))
        return
    print_table([(fact.label, fact.value) for fact in total_facts(profile, say)], "<>")
    if profile.bests:
        print_text("\n" + say("Personal bests"))
        print_table([(best_title(best, say), headline_of(best)) for best in profile.bests], "<>")
    head = say("Day"), say("Game"), say("Attempts"), *(say(graph.name) for graph in GRAPHS)
    rows = [
        (day, say(GAMES[game].title), f"{totals.attempts:,}", *_written_measures(totals))
        for day, games in list(profile.days.items())[-DAYS_SHOWN:]
        for game, totals in games.items()
        if game in GAMES
    ]
    print()
    print_table([head, *rows], "<<" + ">" * (len(head) - 2))


def _written_measures(totals: Totals) -> list[str]:
    values = [(graph, graph.measure(totals)) for graph in GRAPHS]
    return ["" if value is None else graph.write(value) for graph, value in values]


def _as_json(profile: Profile) -> dict[str, object]:
    summary = profile.summary
    return _counts(profile.totals) | {
        "streak": summary.streak,
        "longest_streak": summary.longest_streak,
        "dailies_done": sorted(summary.dailies_done),
        "beaten": {game: sorted(levels) for game, levels in summary.beaten.items()},
        "by_game": {game: _figures(totals) for game, totals in profile.by_game.items()},
        "bests": [_best(score) for score in profile.bests],
        "days": [
            {"day": day, "game": game} | _figures(totals)
            for day, games in profile.days.items()
            for game, totals in games.items()
        ],
    }


def _counts(totals: Totals) -> dict[str, object]:
    return {
        "games": totals.games,
        "attempts": totals.attempts,
        "wins": totals.wins,
        "seconds": round(totals.ticks / SECOND, 3),
        "pieces": totals.pieces,
        "lines": totals.lines,
    }


def _figures(totals: Totals) -> dict[str, object]:
    values = {name: measure(totals) for name, measure in MEASURES.items()}
    return _counts(totals) | {name: value and round(value, 3) for name, value in values.items()}


def _best(score: Score) -> dict[str, object]:
    return {
        "game": score.table.game,
        "mode": score.mode.name,
        "parameters": score.mode.values,
        "level": score.table.level,
        "rules": score.label,
        "score": score.score,
        "seconds": round(score.ticks / SECOND, 3),
        "played": score.played,
    }


def _print_csv(attempts: Iterable[Attempt]) -> None:
    if isinstance(sys.stdout, io.TextIOWrapper):  # the same bytes on every system
        sys.stdout.reconfigure(encoding="utf-8", newline="")
    writer = csv.writer(sys.stdout, lineterminator="\n")
    writer.writerow(COLUMNS)
    writer.writerows(map(_row, attempts))


def _row(attempt: Attempt) -> list[object]:
    """Keys and finesse are empty where they are not known."""
    cells = (
        *(attempt.played, attempt.game, attempt.mode, attempt.rules),
        *(int(bool(attempt.end)), attempt.end, int(attempt.won), round(attempt.ticks / SECOND, 3)),
        *(attempt.pieces, attempt.score, attempt.lines, attempt.attack, attempt.longest_chain),
        attempt.keys or "",
        *((attempt.judged, attempt.faults) if attempt.judged else ("", "")),
        attempt.daily,
    )
    return [never_a_formula(cell) if isinstance(cell, str) else cell for cell in cells]
