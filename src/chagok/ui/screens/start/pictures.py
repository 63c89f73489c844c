"""The small pictures and the colours of the games and their modes."""

from chagok.ui.scene.pictures import Board, Hue

GAME_HUES = {"blocks": Hue.BLUE, "chains": Hue.PINK}
_GAMES = {
    "blocks": Board.drawn("..T... .TTT.. ...... J...OO JJJ.OO SSZZLL"),
    "chains": Board.drawn("..R... ..R... ...... .GG.B. YGRBB. YYRRPP", round=True),
}
# Each is six cells square, and its colour is the card's.
_MODES = {
    "blocks": {
        "marathon": (Hue.BLUE, ".....I .....I ...OOI ..SOOI .JSSLL JJJSLL"),
        "sprint": (Hue.ORANGE, ".....I .....I OOLLLI OOLSSI JJSST. JJZTT."),
        "ultra": (Hue.RED, "...... .TTT.. ..T... LL..SS L...JS LL.JJJ"),
        "dig": (Hue.YELLOW, ".I.... .I.... XIXXXX XIXXXX XXXX.X XX.XXX"),
        "survival": (Hue.PURPLE, "ZZ..L. .ZZ.LL XXX.XX XXX.XX X.XXXX X.XXXX"),
        "zen": (Hue.GREEN, "...... ...... ...S.. ...SS. OO..S. OOIIII"),
        "endless": (Hue.TEAL, ".LLL.. .L.... ...... J...ZZ J.TOOZ JTTOOS"),
        "practice": (Hue.PINK, "...... ...... .ss... ss..OO JJJ.OO LLJ.II"),
    },
    "chains": {
        "endless": (Hue.TEAL, "..B... ..Y... ...... R....G RB.YGG BBYYRP"),
        "attack": (Hue.RED, "...... ...... .GBYP. RRGBYP .RGBYP .RGBYP"),
        "survival": (Hue.PURPLE, "OO.OOO ...... O....O OOR.OO GORROB GGYOBB"),
        "zen": (Hue.GREEN, "...... ...... ...... ...... G....B GG..BB"),
        "puzzle": (Hue.YELLOW, "...... ...... .GB... .RGB.. rRGB.. rRGB.."),
        "practice": (Hue.PINK, "...... ...... ...y.. BR.y.. BBRY.. RRGYG."),
    },
}


def game_picture(game: str) -> Board:
    return _GAMES[game]


def mode_picture(game: str, mode: str) -> tuple[Board, Hue]:
    """A mode that has no picture of its own has its game's."""
    if mode not in _MODES[game]:
        return _GAMES[game], GAME_HUES[game]
    hue, drawing = _MODES[game][mode]
    return Board.drawn(drawing, _GAMES[game].round), hue
