"""What a room shows of itself: a view to its members, and a line to the lobby's list."""

from chagok.net.encoding import encode
from chagok.net.member import Member
from chagok.net.messages import MAX_AUDIENCE, Listing, RoomView
from chagok.net.revisions import seats_in
from chagok.net.seating import Seating


def listing_of(code: str, seating: Seating, seated: list[Member]) -> Listing | None:
    """None if the room is not listed. `seated` are the players of its latest match."""
    if seating.kind != "room":
        if not seating.playing:
            return None
        first, second = [member.info.name for member in seated]
        return Listing(code, first, 2, playing=True, seats=2, rival=second)
    options, roster = seating.options, seating.roster
    if not options.listed or options.entry == "nobody" or not roster.host:
        return None
    seats = seats_in(seating.revision, options)
    return Listing(code, roster.host.info.name, len(roster.players), seating.playing, seats)


def send_view(code: str, seating: Seating, viewers: list[Member]) -> None:
    """Most members get the same bytes, which are made only once."""
    spectators, host = seating.roster.spectators, seating.roster.host
    audience = spectators[:MAX_AUDIENCE]
    view = RoomView(
        code=code,
        host=host.number if host else 0,
        arranged=seating.options,
        searching=seating.searching,
        playing=seating.playing,
        faces=tuple(member.info for member in seating.roster.players),
        spectators=len(spectators),
        revision=seating.revision,
        kind=seating.kind,
        event=seating.pairing.terms.event if seating.pairing else "",
    )
    for_most = encode(view._replace(audience=tuple(member.info for member in audience)))
    for viewer in viewers:
        if viewer.watching and (viewer.has_first_release or viewer not in audience):
            viewer.send(encode(view._replace(faces=(*view.faces, viewer.info))))
        elif viewer.has_first_release and audience:
            viewer.send(encode(view))
        else:
            viewer.send(for_most)
