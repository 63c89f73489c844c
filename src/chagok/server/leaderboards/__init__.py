"""Leaderboards. `net/run_messages.py` has a picture of one run, and docs/ranked.md is for players.

requests   answering one client
tickets    the signed notes of when a run began and ended
checks     playing a run's replay again, in the checker's process
queries    the scores in the database
"""
