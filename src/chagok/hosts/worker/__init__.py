"""The program that a server starts as a child process, for a room's bot or for an SSH visitor.

Bots think hard, and a visitor's game draws a whole screen. In processes of their own, at low
priority, they cannot hold up the server's matches, and if one crashes it takes nobody else along.
Each is an ordinary client, except that its link to the server is a pipe instead of a WebSocket.

Start with `packets.py`. The server's side of the pipe is `chagok.server.children`.

    __main__    lowers the process's priority, and starts one of the two jobs
    bot         the job of playing in a room's seat
    visitor     the job of running the whole game for somebody who has come by SSH
    packets     what the server and the child send each other
    pipe        the child's end of the pipe
"""
