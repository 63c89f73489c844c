"""The results of a match, on this machine or online."""

from chagok.core.game import End
from chagok.core.ticks import clock
from chagok.match.match import Match
from chagok.modes.catalogue import RACE
from chagok.progress.study import Study, is_mixed, vs_score
from chagok.replay.report import played_ticks
from chagok.ui.app import App
from chagok.ui.results.common import axes_for, is_zero, per_piece
from chagok.ui.results.standings import MOST_LINES, final_places, standings
from chagok.ui.scene.page import Banner, Column, Headline, Part, Row, Table, Text, Tone
from chagok.ui.scene.pictures import Board, Chart, Curve, Hue
from chagok.ui.views.boards import board_of
from chagok.ui.views.match import MatchView
from chagok.ui.views.words import TEAMS, describe, ending_of, per_minute, per_second, winners_of

MOST_WITH_A_BOARD = 4  # players. More need its room for their lines
_HUES = Hue.TEAL, Hue.RED, Hue.YELLOW, Hue.PURPLE, Hue.GREEN, Hue.ORANGE, Hue.BLUE, Hue.PINK


class MatchResults:
    def __init__(self, app: App, match: Match, names: list[str], own: int | None) -> None:
        """`own` is the player's seat. There is none for a spectator, or for two at one keyboard."""
        self._app, self._match, self._names, self._own = app, match, names, own
        self._totals, self._winners = match.all_totals(), match.winners or []
        # The player whom the page is about, and whose curve is drawn in front.
        self._first = next(iter(self._winners), 0) if own is None else own
        self._order = [self._first, *(n for n in range(len(names)) if n != self._first)]
        self._is_race = match.setup.mode == RACE

    def parts(self, study: Study | None, no_study: bool, remark: Text | None) -> tuple[Part, ...]:
        """While the study is on its way, an empty chart keeps its place."""
        table, players = self._table(study), len(self._names)
        has_curves = self._is_race or any(totals["attack"] for totals in self._totals)
        has_chart = has_curves and not no_study and players <= len(_HUES)
        chart = (self._chart(study),) if has_chart else ()
        # A narrow screen puts the last of these below the others.
        if players == 2:
            rival = (self._board(self._order[1]),) if self._app.host.graphics else ()
            row = Row((self._board(self._first), table, *chart, *rival))
        elif players > MOST_WITH_A_BOARD or not chart:
            row = Row((*chart, table))
        elif self._app.host.graphics:
            row = Row((self._board(self._first), *chart, table))
        else:  # a table of text would leave a chart beside it only a few columns
            row = Row((self._board(self._first), Column((*chart, table))))
        if not (remark or self._winners):
            ending = ending_of(self._match.setup.mode, self._match.end or End.RETIRED)
            remark = Text(self._app.say(ending.sentence), Tone.DIM)
        parts: tuple[Part, ...] = self._banner(), self._headline(study), row
        if players > MOST_WITH_A_BOARD and self._app.by_touch:  # a phone needs its room too
            parts = self._banner(), row
        return (*parts, remark) if remark else parts

    def _banner(self) -> Banner:
        say, winners = self._app.say, self._winners
        if winners == [self._own]:
            verdict = say("You win!")
        elif len(winners) > 1:
            verdict = say("Team {team} wins!", team=TEAMS[self._match.setup.seats[winners[0]].team])
        else:
            verdict = winners_of([self._names[seat] for seat in winners], say)
        if self._own is None or not winners:
            return Banner(verdict, Tone.ACCENT)
        if self._own in winners:
            return Banner(verdict, Tone.GOOD)
        return Banner(say("Defeat. {verdict}", verdict=verdict), Tone.BAD)

    def _headline(self, study: Study | None) -> Headline:
        say, match, first = self._app.say, self._match, self._first
        game, time = (
            describe(match.setup, self._app.translate),
            clock(played_ticks(match), 2 if self._is_race else 0),
        )
        note, won = f"{game} ({time})", self._own in self._winners
        if match.setup.first_to > 1:
            sides = match.router.sides
            others = [wins for seat, wins in enumerate(match.wins) if sides[seat] != sides[first]]
            rounds = f"{match.wins[first]} - {max(others, default=0)}"
            return Headline(say("Rounds won"), rounds, note, won)
        if self._own is not None and (self._is_race or len(self._names) > MOST_LINES):
            place = f"{final_places(match)[first]}/{len(self._names)}"
            return Headline(say("Place"), place, note, won)
        attack = self._attacks(study)[first]
        if self._own is None or attack == 0 or not self._totals[first]["attack"]:
            return Headline(say("Time"), time, game, won)
        rate = "-" if attack is None else per_minute(attack, self._totals[first]["ticks"])
        return Headline(say("Attack/min"), rate, note, won)

    def _attacks(self, study: Study | None) -> list[int | None]:
        """By seat. In a match of both games they are counted in rows, which takes the study."""
        if study:
            return [seat.attack for seat in study.seats]
        mixed = is_mixed(self._match.setup)
        return [None if mixed else totals["attack"] for totals in self._totals]

    def _board(self, seat: int) -> Board:
        return board_of(MatchView(self._app, self._match).views[seat])

    def _chart(self, study: Study | None) -> Chart:
        say, samples = self._app.say, study.samples if study else []
        amounts = [(each.ticks, each.progress or each.attacks) for each in samples]
        curves = [
            Curve(self._names[seat], tuple((ticks, each[seat]) for ticks, each in amounts), hue)
            for seat, hue in zip(self._order, _HUES, strict=False)
        ]
        title = say("Attack, in rows") if is_mixed(self._match.setup) else say("Attack")
        if self._is_race:
            title = say(RACE.progress_label(self._match.games[0]))
        return Chart(title, tuple(curves), *axes_for(curves))

    def _table(self, study: Study | None) -> Table:
        """A figure that is zero for everybody is left out."""
        if self._is_race or len(self._names) > MOST_LINES:
            by_seat = [self._figures(seat, study) for seat in range(len(self._names))]
            return standings(self._match, self._names, by_seat)
        figures = [self._figures(seat, study) for seat in self._order]
        labels = [label for label in figures[0] if not all(is_zero(its[label]) for its in figures)]
        lines = [("", *(self._names[seat] for seat in self._order))]
        lines += [
            (label, *("-" if is_zero(its[label]) else its[label] for its in figures))
            for label in labels
        ]
        if len(figures) > 2:  # their names would not fit side by side, so each gets a line
            lines = list(zip(*lines, strict=True))
        head, *rows = lines
        return Table(head, tuple(rows), "<" + ">" * (len(head) - 1))

    def _figures(self, seat: int, study: Study | None) -> dict[str, str]:
        say, match, totals = self._app.say, self._match, self._totals[seat]
        ticks, pieces, attack = totals["ticks"], totals["pieces"], self._attacks(study)[seat] or 0
        figures = {}
        if match.setup.first_to > 1:
            figures[say("Wins")] = str(match.wins[seat])
        if self._is_race:
            game = match.games[seat]
            figures[say(RACE.progress_label(game))] = f"{RACE.progress(game):,}"
            return figures | {say("Pieces/s"): per_second(pieces, ticks)}
        cleared = study.seats[seat].garbage_cleared if study else 0
        figures |= {
            say("Attack/min"): per_minute(attack, ticks),
            say("Attack/piece"): per_piece(attack, pieces),
            say("VS score"): f"{vs_score(attack, cleared, ticks):.1f}" if study else "",
            say("Pieces/s"): per_second(pieces, ticks),
        }
        if len(self._names) == 2:  # and so there is room for more
            figures |= {say("Attack"): str(attack), say("Score"): f"{totals['score']:,}"}
        return figures
