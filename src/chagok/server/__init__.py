"""`chagok serve`: the sockets, clocks and processes around `net`'s rooms."""
