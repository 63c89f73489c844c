"""What a server remembers, for anybody to read. docs/records.md is the players' page.

                                        in a child process
    a browser or a script --> answers --+                    +--> html, with templates/
                                        +--> a table of data +--> JSON
    the game's screens -----> in_game --+                    +--> a message

Each table is made once, by one of the five files in the middle, and is what `/api/` gives. Start
with `answers.py`.

    reader       the child processes, which keep all this away from the matches
    request      reading a path and its query
    answers      which answer each path gets
    paging       cutting a long list into pages

    standings    a ladder, and one player's place on it
    players      one player
    matches      one match, and lists of them
    events       club nights
    leaderboards the leaderboards, and one player's bests

    html         filling in a template, in either language
    graph        where the points of a rating's graph go
    figures      the figures on a match's page
    in_game      the same data for the game's own screens, over the WebSocket
    export       all of one player's data
"""
