"""The results of a game played alone."""

from collections.abc import Sequence
from math import ceil
from typing import NamedTuple

from chagok.core.game import End
from chagok.core.ticks import clock
from chagok.match.match import Match
from chagok.match.ranking import Standing, score_of, table_of
from chagok.modes.lines import Race
from chagok.modes.own import GOAL_LABELS, OwnMode, plan_of, progress
from chagok.progress.daily import challenge_day
from chagok.progress.study import Study
from chagok.ui.app import App
from chagok.ui.results.common import is_zero, per_piece
from chagok.ui.results.race import line_points, race_chart, score_points, splits_part
from chagok.ui.scene.page import Column, Fact, Facts, Headline, Part, Row, Table, Text, Tone
from chagok.ui.scene.pictures import Chart
from chagok.ui.views.boards import board_of
from chagok.ui.views.figures import headline_of, per_cent
from chagok.ui.views.match import MatchView
from chagok.ui.views.words import describe, ending_of, per_minute, per_second

MOST_IN_A_COLUMN = 11  # figures, which are then as tall as the board


class Findings(NamedTuple):
    """What comes to be known while the results are on screen."""

    standing: Standing | None = None  # once the score has been kept
    study: Study | None = None
    best_study: Study | None = None  # of the best game before this one
    no_study: bool = False  # none will come, since the replay could not be kept
    remark: Text | None = None  # such as why it could not be


class SoloResults:
    def __init__(self, app: App, match: Match) -> None:
        self._app, self._match = app, match
        self._view = MatchView(app, match).views[0]
        self._mode, self._totals = match.setup.mode, match.totals(0)
        self._ending = ending_of(self._mode, match.end or End.RETIRED)
        self.score = score_of(match)
        self.challenge_day = challenge_day(table_of(match.setup))
        # A race keeps the time of each line in its score, so its graph needs no replay.
        self.is_race = isinstance(self._mode, Race)
        # A task is too short for a graph, and undo takes the clock back.
        self.is_studied = not (self._mode.task_parameter or self._mode.can_undo)
        has_own_goal = isinstance(self._mode, OwnMode) and self._mode.ranked_by_time
        has_goal = self.is_race or has_own_goal or bool(self._mode.task_parameter)
        self._fell_short = has_goal and match.end is not End.GOAL

    def title(self) -> str:
        return self._app.say(self._ending.banner)

    def parts(self, found: Findings) -> tuple[Part, ...]:
        row: list[Part] = [board_of(self._view)]
        facts, cleared = self._facts(found.study), self._cleared()
        if self._app.host.graphics and not self._app.by_touch:  # there is room to list it all
            facts, cleared = facts + cleared, ()
        if facts:
            row.append(_in_columns(facts + self._seed()))
        course = self._course(found)
        # A phone on its side is too low for a table under the graph.
        if self._app.by_touch and any(isinstance(part, Table) for part in course):
            row += course
        elif course:
            row.append(Column(course))
        parts: list[Part] = [self._headline(found.standing), Row(tuple(row))]
        if remark := found.remark or self._last_words(cleared):
            parts.append(remark)
        return tuple(parts)

    # The headline

    def _headline(self, standing: Standing | None) -> Headline:
        app, match, totals = self._app, self._match, self._totals
        label = describe(match.setup, app.translate)
        if self.challenge_day:
            label = app.say("Daily challenge: {game}", game=label)
        if self._fell_short and self.is_race:
            value = f"{len(match.games[0].splits)}/{self._mode.values['goal']}"
            label = f"{label}, {app.say('Lines')}"
        elif self._fell_short and isinstance(self._mode, OwnMode):
            game = match.games[0]
            value = "{:,}/{:,}".format(*progress(game))
            label = f"{label}, {app.say(GOAL_LABELS[plan_of(game).goal])}"
        elif self._fell_short:  # of a puzzle's chain
            value = f"{totals.get('max_chain', 0)}/{match.setup.seats[0].start.goal}"
            label = f"{label}, {app.say('Longest chain')}"
        elif self._mode.ranked_by_time:
            value = clock(totals["ticks"], 2)
        else:
            value = f"{totals['score']:,}"
        return Headline(label, value, self._verdict(standing), self._is_a_best(standing))

    def _is_a_best(self, standing: Standing | None) -> bool:
        """On a chosen seed, a first game has beaten nothing, unless it is a daily challenge."""
        if not standing or standing.rank > 1 or not self.score or not self.score.merit:
            return False
        return bool(standing.best or self.challenge_day or not self._match.setup.chosen_seed)

    def _verdict(self, standing: Standing | None) -> str:
        """Where the game came in its score table."""
        say = self._app.say
        if not self._match.setup.scored:
            return say("This game is not scored.")
        if not self.score:
            return say(self._mode.why_unranked())
        # The store has yet to answer, or has failed, or there is no best. A space keeps the line.
        if not standing or not (self.score.merit or standing.rank > 1):
            return " "
        mine = headline_of(self.score)
        before = headline_of(standing.best) if standing.best else ""
        best = mine if standing.rank == 1 else before
        if self.challenge_day:
            return say("Your best in this challenge: {best}", best=best)
        if self._match.setup.chosen_seed:
            return say("A chosen seed is ranked apart. Best on this one: {best}", best=best)
        if not standing.best:
            return say("New personal best: {best}", best=mine)
        if standing.rank == 1:
            return say("New personal best: {best} (was {old})", best=mine, old=before)
        place = {"rank": standing.rank, "games": standing.games}
        return say("Number {rank} of {games}. Personal best: {best}", best=best, **place)

    # Beside the board

    def _facts(self, study: Study | None) -> tuple[Fact, ...]:
        """Zeros are left out, and so is what the headline says."""
        say, totals, mode = self._app.say, self._totals, self._mode
        ticks, pieces = totals["ticks"], totals["pieces"]
        facts = []
        if self._fell_short or not mode.ranked_by_time:
            facts.append(Fact(say("Time"), clock(ticks, 2)))
        if mode.ranked_by_time:
            facts.append(Fact(say("Score"), f"{totals['score']:,}"))
        if not mode.task_parameter:  # a task is too short for the rest to mean anything
            if not self.is_race:
                facts.append(Fact(say("Lines"), str(totals.get("lines", 0))))
            facts.append(Fact(say("Longest chain"), str(totals.get("max_chain", 0))))
            if mode.level_rises:
                facts.append(Fact(say(self._view.theme.level_word), str(totals["level"])))
            facts.append(Fact(say("Pieces"), str(pieces)))
            facts.append(Fact(say("Pieces/s"), per_second(pieces, ticks)))
            if not self.is_race:
                facts.append(Fact(say("Attack/min"), per_minute(totals["attack"], ticks)))
            if study and pieces:
                facts += self._key_facts(study)
        return tuple(fact for fact in facts if not is_zero(fact.value))

    def _seed(self) -> tuple[Fact, ...]:
        """It is for `--seed`, which a phone does not have."""
        if self._mode.task_parameter or self.challenge_day or self._app.by_touch:
            return ()
        return (Fact(self._app.say("Seed"), str(self._match.setup.seats[0].seed), Tone.DIM),)

    def _cleared(self) -> tuple[Fact, ...]:
        """Each kind of clear. The longest chain is among the other figures already."""
        outcome = self._view.outcome(self._totals | {"max_chain": 0})
        counted = tuple(fact for fact in outcome if not is_zero(fact.value))
        return () if self._mode.task_parameter else counted

    def _key_facts(self, study: Study) -> list[Fact]:
        say, (keys, judged, faults) = self._app.say, study.seats[0].key_counts
        facts = [Fact(say("Keys/piece"), per_piece(keys, self._totals["pieces"]))]
        if judged:
            share = per_cent(100 * (judged - faults) / judged)
            facts.append(Fact(say("Finesse"), share, Tone.STRONG if faults else Tone.GOOD))
            if not self._app.by_touch:  # a phone has room for fewer lines
                facts.append(Fact(say("Finesse faults"), str(faults)))
        return facts

    def _course(self, found: Findings) -> tuple[Part, ...]:
        """The graph and the splits."""
        if not self.is_studied:
            return ()
        best = found.standing.best if found.standing else None
        times: Sequence[int] = self._match.games[0].splits
        best_times: Sequence[int] = best.splits if best else ()
        if not self.is_race:
            times = found.study.seats[0].line_times if found.study else ()
            best_times = found.best_study.seats[0].line_times if found.best_study else ()
        parts = self._chart(found), splits_part(times, best_times, self._app.translate)
        return tuple(part for part in parts if part)

    def _chart(self, found: Findings) -> Chart | None:
        """While the study is on its way, an empty chart keeps its place."""
        say, standing = self._app.say, found.standing
        best = standing.best if standing else None
        label = say("Old best") if standing and standing.rank == 1 else say("Your best")
        if self.is_race:
            splits = self._match.games[0].splits
            if not splits:
                return None
            title, own = say("Lines"), line_points(splits)
            theirs = line_points(best.splits) if best and best.splits else ()
        elif found.no_study or not self._totals["score"]:
            return None
        else:
            title, own = say("Score"), score_points(found.study)
            theirs = score_points(found.best_study)
        return race_chart(title, own, theirs, label, self._app.translate)

    def _last_words(self, cleared: tuple[Fact, ...]) -> Text | None:
        """Why a lost game ended, and what was cleared in it."""
        sentences = [] if self._ending.good else [self._app.say(self._ending.sentence)]
        if cleared:
            sentences.append(", ".join(f"{fact.label}: {fact.value}" for fact in cleared))
        return Text(" ".join(sentences), Tone.DIM) if sentences else None


def _in_columns(facts: tuple[Fact, ...]) -> Facts:
    if len(facts) <= MOST_IN_A_COLUMN:
        return Facts((facts,))
    half = ceil(len(facts) / 2)
    return Facts((facts[:half], facts[half:]))
