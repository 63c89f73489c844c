"""The host that plays Chagok in a terminal.

    keys -> console -> vt.keyboard -> app -> scene -> vt.painter -> console -> screen

`chagok.vt` knows what the bytes mean, and this package moves them. Start at `host.py`.

    host.py     the loop: wait for a key or a deadline, tell the app, draw
    console.py  what that loop needs from an operating system
    posix.py    the console on Linux and macOS
    windows.py  the console on Windows

An SSH visitor gets the same loop with a third console, from `chagok.hosts.worker`.
"""
