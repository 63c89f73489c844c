"""A position that is not being played, as a player's area."""

from chagok.core.game import GameSetup
from chagok.core.position import Position
from chagok.match.games import Rules, game_of
from chagok.modes.catalogue import PRACTICE
from chagok.ui.app import App
from chagok.ui.scene.game import MovingPiece, PlayerArea
from chagok.ui.views.games import GAME_UIS


def position_area(
    app: App, rules: Rules, position: Position, caption: str
) -> tuple[PlayerArea, MovingPiece | None]:
    """The area, and the piece in hand. Rows are shown as they are, even if they would clear."""
    game_type = game_of(rules)
    # A game with an empty well draws the pieces, and the real rows are put in afterwards.
    setup = GameSetup(PRACTICE, level=rules.starting_levels[0], start=position._replace(rows=()))
    view = GAME_UIS[rules.game].view(app, game_type.start(rules, setup), PRACTICE)
    player, piece = view.player_area(caption, hidden=False), view.moving_piece()
    player = player._replace(well=player.well._replace(rows=position.rows), facts=(), callouts=())
    # That game has dealt pieces past the end of the queue, which are no part of the position.
    known = len(position.queue) // game_type.letters_a_piece
    if queue := player.queue:
        player = player._replace(queue=queue._replace(pieces=queue.pieces[: max(0, known - 1)]))
    return player, MovingPiece(piece.cells, ()) if piece and known else None
