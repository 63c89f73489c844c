"""`chagok serve`: the sockets, clocks and processes around the rooms of `chagok.net`.

A client can arrive in three ways, and its room can be in this process or in another:

    WebSocket ---------------------+                            +--> a room in this process
    SSH ----> visitor's process ---+--> IncomingConnection -----+
              bot's process -------+    (the Router decides)    +--> tunnel, through Redis, to
                                                                     a room in another process

Start with `process.py`, which puts the parts together, and then read `router.py`. docs/server.md
is for whoever runs a server.

The process:
    run               starts everything, and stops it on a signal
    process           builds the parts below, and runs their timers
    local_rooms       the rooms that this process holds
    incoming          a new connection, which waits for its hello
    router            finds the process that holds the room which a hello wants
    directory         which process holds each room, when there is only one process
    children          child processes for bots and SSH visitors
    turns             addresses take turns at the processor
    listener          listening on a port, and metering each socket's bytes
    monitoring        the log and the metrics
    tasks             background tasks
    memory            tuning the garbage collector

What it remembers:
    accounts/         names, devices and codes
    admin/            what `chagok admin` does: bans, names and backups
    pages/            standings, players and matches, as HTML, JSON and CSV, and for the game
    database/         SQLite or PostgreSQL, asked from threads

What it remembers:
    results/          storing each match, and the ratings
    matchmaking/      the queues for ranked play and club nights
    leaderboards/     runs, their checks, and the best of them
    events/           club nights
    checker           a child process that plays games again

HTTP:
    web               the routes
    frames            reading and writing WebSocket's frames
    websocket         one client's WebSocket
    page_routes       serving the pages and their JSON
    site_files        serving the browser version
    socket_limiter    limits on sockets that are not WebSockets yet

SSH:
    ssh               listening, and logging in
    ssh_packets       limits on a client's packets
    ssh_terminal      one visitor's terminal
    visitors          each visitor's game and folder

Several processes:
    redis_client      the connection to Redis
    redis_directory   the directory that the processes share
    tunnels           carrying a client's messages to a room in another process
    forwarded_hello   the first of those messages, which says who the client is
"""
