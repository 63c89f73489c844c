"""The keys behind Hangul typed on the standard two-set layout."""

_KEYS = dict(
    zip(
        "ㅂㅈㄷㄱㅅㅛㅕㅑㅐㅔㅁㄴㅇㄹㅎㅗㅓㅏㅣㅋㅌㅊㅍㅠㅜㅡㅃㅉㄸㄲㅆㅒㅖ"
        "ㅘㅙㅚㅝㅞㅟㅢㄳㄵㄶㄺㄻㄼㄽㄾㄿㅀㅄ",
        [
            *"qwertyuiopasdfghjklzxcvbnmqwertop",
            *("hk", "ho", "hl", "nj", "np", "nl", "ml"),
            *("rt", "sw", "sg", "fr", "fa", "fq", "ft", "fx", "fv", "fg", "qt"),
        ],
        strict=True,
    )
)
_FIRST = "ㄱㄲㄴㄷㄸㄹㅁㅂㅃㅅㅆㅇㅈㅉㅊㅋㅌㅍㅎ"
_VOWEL = "ㅏㅐㅑㅒㅓㅔㅕㅖㅗㅘㅙㅚㅛㅜㅝㅞㅟㅠㅡㅢㅣ"
_LAST = " ㄱㄲㄳㄴㄵㄶㄷㄹㄺㄻㄼㄽㄾㄿㅀㅁㅂㅄㅅㅆㅇㅈㅊㅋㅌㅍㅎ"


def keys_for(character: str) -> str:
    """The Latin keys that typed a letter or a whole syllable; empty if it is not Hangul."""
    if "가" <= character <= "힣":
        rest, last = divmod(ord(character) - ord("가"), len(_LAST))
        first, vowel = divmod(rest, len(_VOWEL))
        return _KEYS[_FIRST[first]] + _KEYS[_VOWEL[vowel]] + _KEYS.get(_LAST[last], "")
    return _KEYS.get(character, "")
