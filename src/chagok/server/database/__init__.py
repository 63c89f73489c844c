"""What a server remembers, in SQLite or PostgreSQL. Start with `tables.py`.

    tables        every table, as it is today
    migrations/   the steps that bring an older database up to those tables
    engine        opening a database, and its transactions. All of it blocks
    values        numbers about the server as a whole
    threads       `Database`, through which the event loop asks without ever blocking

A query is a plain function that takes a connection, such as those in `accounts/queries.py`.

To change a table, edit `tables.py` and add the next file to `migrations/versions`. A test checks
that the two agree.
"""
