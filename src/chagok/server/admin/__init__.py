"""What a server's owner can do with `chagok admin`. docs/admin.md is their page.

The command never talks to a server. It changes the database, and each process notices:

    chagok admin --> the database <-- `OwnersRules`, once a second, in every process

    actions        banning and renaming, and what the command shows
    owners_rules   carrying those decisions out on the people who are connected
    backup         copying every table to a file, and back
    backup_file    that file's format
"""
