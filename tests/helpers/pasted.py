"""Fumens and links to test with, and text that is nearly one."""

from hypothesis import strategies as st

# An I clears a row and the garbage rises; an L locks and the field is mirrored; a T only hovers.
FLAGS = "v115@bhF8DeB8AeG8xJakAlvY3BS0DfEBFs6AFbcRAV3+AB?EYf8BlYcRASom2AwngHBvhCKUFVDuAAAAA"
# `#Q=[](T)IOS`, played as I, T, S, O.
QUIZ = "v115@vhExOYXAFLDmClcJSAVDEHBEooRBUoAVBJ3zBA1wBX?lBTtBAAA"
# Its comment has an escape sequence, a line break and half an emoji.
HOSTILE = "v115@vhAAgWbAl5ESAVTZOCo+M2Ah+brDy4kUBCYf8B4cRB?A"
ISHIKAWA = "https://ishikawapuyo.net/simu/pn.html?a0sK_c1G1__u03"
NEXUS = "https://puyonexus.com/chainsim/?w=6&h=12&chain=470005681"


def blank_pages(runs):
    """A fumen of 64 pages for each run."""
    return "v115@" + ("vh/" + "AgH" * 64) * runs


@st.composite
def mistyped(draw, *texts):
    """One of these, with a few stretches replaced."""
    text = draw(st.sampled_from(texts))
    letters = st.sampled_from("AQgvh/+0179a_~.:%&#?=(, \n²") | st.characters()
    for _ in range(draw(st.integers(1, 3))):
        at = len(text) - draw(st.integers(0, len(text)))
        put = "".join(draw(st.lists(letters, max_size=3)))
        text = text[:at] + put + text[at + draw(st.just(len(put)) | st.integers(0, 4)) :]
    return text
