"""A review as words, figures and a chart. The screens and `chagok review` both show these."""

from math import ceil

from chagok.core.problem import N_, Phrase, Translate
from chagok.core.ticks import clock
from chagok.review.review import Review
from chagok.review.turn import Turn
from chagok.review.verdict import Grade, Verdict
from chagok.ui.scene.page import Fact, Tone
from chagok.ui.scene.pictures import Axis, Chart, Curve, Hue
from chagok.ui.views.figures import per_cent

MOST_POINTS = 150  # in the chart. In a longer game, each stands for several moves
_TITLES = {
    Grade.BEST: N_("No better move was found"),
    Grade.GOOD: N_("A good move"),
    Grade.INACCURATE: N_("Not the best"),
    Grade.MISTAKE: N_("A mistake"),
    Grade.LOSING: N_("A losing move"),
    Grade.HOPELESS: N_("No move would have helped"),
}


def title_of(verdict: Verdict, say: Translate) -> str:
    return say(verdict.reason.kind.title if verdict.reason else _TITLES[verdict.grade])


def tone_of(verdict: Verdict) -> Tone:
    if verdict.is_mistake:
        return Tone.BAD
    return Tone.GOOD if verdict.grade in (Grade.BEST, Grade.GOOD) else Tone.ACCENT


def cost_of(review: Review, verdict: Verdict, say: Translate) -> str:
    """For a column of a table."""
    if verdict.grade is Grade.LOSING:
        return say("tops out")
    unit = review.measure.unit
    return say(unit.in_brief).format(amount=unit.number(verdict.cost))


def cost_sentence(review: Review, verdict: Verdict, say: Translate) -> str:
    """It is empty for a move that cost next to nothing."""
    if verdict.grade is Grade.LOSING:
        return say("The bot found no way to survive after this move.")
    unit = review.measure.unit
    if verdict.grade is Grade.BEST or unit.number(verdict.cost) == unit.number(0):
        return ""
    amount = say(unit.in_words).format(amount=unit.number(verdict.cost))
    return say("It cost about {cost}.").format(cost=amount)


def time_of(review: Review, turn: Turn, say: Translate) -> str:
    if review.setup.first_to == 1:
        return clock(turn.ticks)
    return say("round {number}, {time}").format(number=turn.round + 1, time=clock(turn.ticks))


def facts_of(review: Review, say: Translate) -> tuple[Fact, ...]:
    unit, accuracy = review.measure.unit, review.accuracy
    facts = [
        Fact(say("Accuracy"), "-" if accuracy is None else per_cent(accuracy), Tone.ACCENT),
        Fact(say("Mistakes"), f"{len(review.mistakes):,}"),
        Fact(say(unit.total_label), unit.number(review.cost)),
    ]
    if review.measure.counts_keys:
        facts.append(Fact(say("Keys lost"), f"{review.wasted_keys:,}"))
    level = say("Level {level}").format(level=review.level) if review.level else "-"
    return *facts, Fact(say("Reviewed by"), level)


def chart_of(review: Review, say: Translate) -> Chart:
    """There must be a turn. Across it go the turns' places in the review, from 0."""
    values, turns = review.graph, review.turns
    step = ceil(len(values) / MOST_POINTS)
    heights = {at: max(values[at : at + step]) for at in range(0, len(values), step)}
    mistakes = [at for at, verdict in enumerate(review.verdicts) if verdict.is_mistake]
    marks = {(at - at % step, heights[at - at % step]) for at in mistakes}
    highest = max(1, *values)
    summary = say("Mistakes: {count}. The graph's highest point is {highest}.")
    return Chart(
        say(review.game.graph_title),
        (Curve("", tuple(heights.items()), Hue.BLUE),),
        Axis(0, len(turns) - 1, str(turns[0].number), str(turns[-1].number)),
        Axis(0, highest, "0", str(highest)),
        summary.format(count=len(mistakes), highest=max(values)),
        marks=tuple(sorted(marks)),
        actions=tuple(f"move:{at}" for at in range(len(turns))),
    )


def move_clicked(action: str) -> int | None:
    """The place of the turn that one of the chart's actions stands for."""
    name, _, place = action.partition(":")
    return int(place) if name == "move" else None


def failure_of(review: Review) -> Phrase | None:
    if not review.problem:
        return None
    return Phrase("The engine failed, so level 10 took over: {cause}", cause=review.problem.phrase)
