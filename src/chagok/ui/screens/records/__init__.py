"""What a server remembers, in the game's own screens. Start with `overview.py`.

overview    the way to the others, and to the server's pages
asking      what they have in common: a request, and a list that comes a page at a time
standings   each ladder
history     one player's rating and matches
replay      fetching a match's replay, to watch or to review
"""
