"""Turns scenes into text for the terminal. Each call gives only what differs from the last.

A frame has three layers:

    overlays    banners, feats and dialogs, which are seldom there
    moving      the falling pieces and their ghosts
    backdrop    all the rest, made of sprites that never overlap

Most frames differ only in the moving layer. The scene says so by keeping the same `StillParts`
object, and `_move` then does no more than rub the pieces out and draw them again. Otherwise the
layout gives every sprite of the backdrop. One that has not changed is the same object as last
time, so `_compose` need only look at the sprites that have come or gone.
"""

from chagok.ui.scene.game import GameScene, MovingPiece, Scene, StillParts
from chagok.ui.scene.page import Page
from chagok.vt.colour import Look
from chagok.vt.game import GameLayout, layout_key
from chagok.vt.surface import Sprite, Surface, over


class Painter:
    """Paints on one size of screen, which starts blank. After a resize, make a new painter."""

    def __init__(self, look: Look, columns: int, rows: int) -> None:
        self.look = look
        self.size = columns, rows
        self._surface = Surface(columns, rows)
        self._sprites: list[Sprite] = []
        self._backdrop: Sprite = {}  # the frame without the falling pieces
        self._moving: Sprite = {}
        self._covered: set[int] = set()  # to look at again once an overlay has gone
        self._still: StillParts | None = None  # set while nothing lies over the wells
        self._layout: GameLayout | None = None
        self._layout_key: object = None

    def paint(self, scene: Scene) -> str:
        """Give the text that makes the screen show a scene. Raises TooSmall if it cannot fit."""
        if isinstance(scene, Page):
            from chagok.vt.pages import draw_page

            sprites = draw_page(scene, self.look, *self.size)
            self._still = None
            return self._compose(sprites, {}, [])
        if scene.still is self._still and self._layout:
            return self._move(self._layout, scene.moving_pieces)
        return self._game(scene)

    def _move(self, layout: GameLayout, moving_pieces: tuple[MovingPiece | None, ...]) -> str:
        """Draw a frame in which only pieces have moved. Most keys take this path."""
        moving = _moving_layer(layout, moving_pieces)
        backdrop, uncovered = self._backdrop, {}
        for place in self._moving:
            if place not in moving:
                uncovered[place] = backdrop[place]
        self._moving = moving
        return self._surface.update(uncovered | moving)

    def _game(self, scene: GameScene) -> str:
        still, key = scene.still, layout_key(scene.still)
        if self._layout is None or key != self._layout_key:
            self._layout, self._layout_key = GameLayout(still, self.look, *self.size), key
        sprites = self._layout.sprites(still)  # first, since a piece may share a line with them
        moving = _moving_layer(self._layout, scene.moving_pieces)
        overlays = self._layout.overlays(still, moving)
        self._still = None if overlays else still
        return self._compose(sprites, moving, overlays)

    def _compose(self, sprites: list[Sprite], moving: Sprite, overlays: list[Sprite]) -> str:
        """Put the layers together, and draw the places that may have changed."""
        before, after = set(map(id, self._sprites)), set(map(id, sprites))
        gone = [sprite for sprite in self._sprites if id(sprite) not in after]
        come = [sprite for sprite in sprites if id(sprite) not in before]
        backdrop = self._backdrop
        places = {*self._moving, *moving, *self._covered}
        for sprite in gone:
            places.update(sprite)
            for place in sprite:
                backdrop.pop(place, None)
        for sprite in come:
            places.update(sprite)
            backdrop.update(sprite)
        self._sprites, self._moving = sprites, moving
        frame = {place: backdrop[place] for place in places if place in backdrop} | moving
        self._covered = set()
        if overlays:
            frame = backdrop | moving
            for overlay in overlays:
                patch = over(frame, overlay)
                frame |= patch
                self._covered.update(patch)
        return self._surface.show(frame, places | self._covered)


def _moving_layer(layout: GameLayout, moving_pieces: tuple[MovingPiece | None, ...]) -> Sprite:
    sprite: Sprite = {}
    for seat, moving_piece in enumerate(moving_pieces):
        if moving_piece:
            layout.players[seat].draw_piece(moving_piece, sprite)
    return sprite
