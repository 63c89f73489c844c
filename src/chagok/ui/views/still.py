"""A position that is not being played, as a station."""

from chagok.core.game import PRACTICE, GameSetup, Position
from chagok.match.games import Rules, start_game
from chagok.ui.app import App
from chagok.ui.scene import Mover, Station
from chagok.ui.views.stage import view_of


def still(app: App, rules: Rules, position: Position, caption: str) -> tuple[Station, Mover | None]:
    """The rows are shown as they are, even if they would clear or fall. So is the piece in hand."""
    deal = GameSetup(PRACTICE, level=rules.starting_levels[0], start=position._replace(rows=()))
    view = view_of(app, rules.game, start_game(rules, deal))
    station, mover = view.station(caption, hidden=False), view.mover()
    known = len(position.queue) // (2 if rules.game == "chains" else 1)
    if queue := station.queue:
        station = station._replace(queue=queue._replace(pieces=queue.pieces[: max(0, known - 1)]))
    well = station.well._replace(rows=position.rows)
    return station._replace(well=well, facts=()), Mover(
        mover.piece, ()
    ) if mover and known else None
