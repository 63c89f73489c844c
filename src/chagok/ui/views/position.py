"""A position that is not being played, as a station."""

from chagok.core.game import PRACTICE, GameSetup, Position
from chagok.match.games import Rules, start_game
from chagok.ui.app import App
from chagok.ui.scene.game import MovingPiece, PlayerArea
from chagok.ui.views.match import view_of


def position_area(
    app: App, rules: Rules, position: Position, caption: str
) -> tuple[PlayerArea, MovingPiece | None]:
    """The rows are shown as they are, even if they would clear or fall. So is the piece in hand."""
    deal = GameSetup(PRACTICE, level=rules.starting_levels[0], start=position._replace(rows=()))
    view = view_of(app, rules.game, start_game(rules, deal))
    player, moving_piece = view.player(caption, hidden=False), view.moving_piece()
    known = len(position.queue) // (2 if rules.game == "chains" else 1)
    if queue := player.queue:
        player = player._replace(queue=queue._replace(pieces=queue.pieces[: max(0, known - 1)]))
    well = player.well._replace(rows=position.rows)
    return player._replace(well=well, facts=()), MovingPiece(
        moving_piece.piece, ()
    ) if moving_piece and known else None
