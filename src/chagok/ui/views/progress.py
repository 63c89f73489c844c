"""A player's profile as figures and charts. The screen and `chagok stats` both show these."""

from collections.abc import Callable
from typing import NamedTuple

from chagok.core.problem import N_, Phrase, Translate
from chagok.core.ticks import SECOND, clock
from chagok.match.games import GAMES
from chagok.match.ranking import Score
from chagok.progress import profile as measures
from chagok.progress.daily import day_from
from chagok.progress.profile import Measure, Profile
from chagok.ui.scene.page import Fact, Tone
from chagok.ui.scene.pictures import Axis, Chart, Curve, Hue
from chagok.ui.views.figures import count_of_days, per_cent, time_played
from chagok.ui.views.words import unusual_rules


class Graph(NamedTuple):
    name: str  # on its button
    title: str
    measure: Measure
    write: Callable[[float], str]
    hue: Hue
    if_empty: str  # how to get a first point
    write_briefly: Callable[[float], str] | None = None  # if `write` is too long for its button


GRAPHS = (
    Graph(
        N_("Sprint"),
        N_("Each day's best 40-line Sprint"),
        measures.sprint_seconds,
        lambda seconds: clock(round(seconds * SECOND), 2),
        Hue.TEAL,
        N_("Finish a 40-line Sprint to start this graph."),
        lambda seconds: clock(round(seconds * SECOND)),
    ),
    Graph(
        N_("Speed"),
        N_("Pieces a second"),
        measures.pieces_a_second,
        "{:.2f}".format,
        Hue.BLUE,
        N_("Play any game but practice or a puzzle to start this graph."),
    ),
    Graph(
        N_("Finesse"),
        N_("Pieces placed with the fewest keys"),
        measures.finesse,
        per_cent,
        Hue.GREEN,
        N_("Finish a game of Blocks to start this graph."),
    ),
    Graph(
        N_("Attack"),
        N_("Attack a minute"),
        measures.attack_a_minute,
        "{:.1f}".format,
        Hue.RED,
        N_("Attack a bot to start this graph."),
    ),
    Graph(
        N_("Chain"),
        N_("Each day's longest chain"),
        measures.longest_chain,
        "{:.0f}".format,
        Hue.PURPLE,
        N_("Set off a chain in Chains to start this graph."),
    ),
    Graph(
        N_("Accuracy"),
        N_("Accuracy in your reviews"),
        measures.accuracy,
        per_cent,
        Hue.ORANGE,
        N_("Review one of your games to start this graph."),
    ),
)
_SECOND_HUE = Hue.YELLOW  # for a graph that has both games


def chart_of(profile: Profile, graph: Graph, since: str, say: Translate) -> Chart | None:
    """None if nothing has been played that belongs in it."""
    by_game = {game: profile.graph(graph.measure, game, since) for game in profile.by_game}
    by_game = {game: points for game, points in by_game.items() if points}
    if not by_game:
        return None
    curves: list[Curve] = []
    sentences = []
    for game, points in by_game.items():
        title, hue = say(GAMES[game].title), _SECOND_HUE if curves else graph.hue
        first, last = graph.write(points[0].value), graph.write(points[-1].value)
        label = f"{title} {last}"
        curves.append(Curve(label, tuple((point.day, point.value) for point in points), hue))
        sentences.append(
            say("{name}: from {first} to {last}.").format(name=title, first=first, last=last)
        )
    days = [point.day for points in by_game.values() for point in points]
    values = [point.value for points in by_game.values() for point in points]
    low, high = min(values), max(values)
    across = Axis(min(days), max(days), day_from(min(days)), day_from(max(days)))
    if across.low == across.high:  # one day's point stands in the middle, and needs one date
        across = across._replace(low_label="")
    if low == high:
        low = 0
    up = Axis(low, high, graph.write(low), graph.write(high))
    return Chart(say(graph.title), tuple(curves), across, up, " ".join(sentences))


def latest_value(profile: Profile, graph: Graph) -> str:
    """That of the last day which has one, in the first game which does. Empty if none has."""
    for game in profile.by_game:
        for games in reversed(profile.days.values()):
            if game in games and (value := graph.measure(games[game])) is not None:
                return (graph.write_briefly or graph.write)(value)
    return ""


def total_facts(profile: Profile, say: Translate) -> tuple[Fact, ...]:
    """Zeros are left out."""
    totals, summary = profile.totals, profile.summary
    facts = [Fact(say("Time played"), time_played(totals.ticks, say), Tone.ACCENT)]
    counts = {
        say("Games finished"): totals.games,
        say("Attempts"): totals.attempts,
        say("Matches won"): totals.wins,
        say("Pieces"): totals.pieces,
    }
    facts += [Fact(label, f"{count:,}") for label, count in counts.items() if count]
    if summary.streak:
        facts.append(Fact(say("Daily streak"), count_of_days(summary.streak, say), Tone.GOOD))
    return tuple(facts)


def best_title(score: Score, say: Translate) -> str:
    """The first level goes without saying."""
    game, level = GAMES[score.table.game], score.table.level
    title, rules = Phrase(game.title), unusual_rules(score.label, say)
    if level <= game.default_rules.starting_levels[0]:
        return score.mode.game_title(title, rules).render(say)
    return score.mode.table_title(title, rules, level).render(say)
