"""What is on screen, as parts that mean something: a menu, a well, a hint.

A scene has no coordinates and no colours of text. Each host decides where its parts go and how
they look, which is why one screen works in a terminal, a window and a browser. Start at `page.py`.

    page.py     menus, cards, tables and text, in rows and columns
    pictures.py icons, faces, small boards and charts
    game.py     wells, previews and figures
    cutting.py  which part of a name or a sentence is left out, if it does not fit
    themes.py   the looks of the cells
"""
