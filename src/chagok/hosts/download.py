"""Fetching a replay from a server, for a command that can wait for it."""

import threading
from time import perf_counter

from chagok.core.problem import MachineProblem, Problem
from chagok.hosts.websocket import WebSocketLink
from chagok.net.messages import Hello
from chagok.net.reasons import Refusal
from chagok.net.record_client import RecordsCall
from chagok.net.replay_link import read_replay_link

_NOT_THERE = "no_match", "no_run", "replay_gone"


def download_replay(url: str) -> bytes:
    link = read_replay_link(url)
    if not link:
        raise Problem("not a match's address; one looks like https://example.org/matches/CODE")
    woken = threading.Event()
    socket = WebSocketLink(link.address.socket, woken.set)
    call = RecordsCall(socket, Hello(), link.request, perf_counter())
    while not call.done:
        woken.wait(max(0.0, call.deadline - perf_counter()))
        woken.clear()
        call.advance(perf_counter())
    if isinstance(call.answer, bytes):
        return call.answer
    assert call.fault
    if isinstance(call.fault, Refusal) and call.fault.reason in _NOT_THERE:
        raise call.fault  # the address is at fault, and not the machine
    raise MachineProblem("{reason}", reason=call.fault.phrase)
