"""Club nights. An event is an arena: for a set time, whoever has joined is paired again and again.

queries     opening an event, joining it, and reading its standings
followers   the clients that are looking at an event, or at the list of them
"""
