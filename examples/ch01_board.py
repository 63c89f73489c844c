"""Chapter 1: the board is a list of rows."""

EMPTY = "."
PLAIN = {EMPTY: " ."}  # how each kind of cell is drawn


def new_board(width=10, height=15):
    """An empty board. Row 0 is at the top, and the cell at (x, y) is board[y][x]."""
    board = []
    for _ in range(height):
        board.append([EMPTY] * width)
    return board


def picture(board, tiles=PLAIN):
    """The board as lines of text, with two characters for each cell."""
    lines = []
    for row in board:
        drawn = [tiles.get(cell, "[]") for cell in row]
        lines.append("|" + "".join(drawn) + "|")
    lines.append("+" + "--" * len(board[0]) + "+")
    return lines


def main():
    board = new_board()
    board[13][4] = "T"
    board[14][3] = "T"
    board[14][4] = "T"
    board[14][5] = "T"
    for line in picture(board):
        print(line)


if __name__ == "__main__":
    main()
