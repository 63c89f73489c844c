"""The keys behind Hangul typed on the standard two-set layout."""

KEYS = dict(
    zip(
        "ㅂㅈㄷㄱㅅㅛㅕㅑㅐㅔㅁㄴㅇㄹㅎㅗㅓㅏㅣㅋㅌㅊㅍㅠㅜㅡㅃㅉㄸㄲㅆㅒㅖ"
        "ㅘㅙㅚㅝㅞㅟㅢㄳㄵㄶㄺㄻㄼㄽㄾㄿㅀㅄ",
        [
            *"qwertyuiopasdfghjklzxcvbnmQWERTOP",
            *("hk", "ho", "hl", "nj", "np", "nl", "ml"),
            *("rt", "sw", "sg", "fr", "fa", "fq", "ft", "fx", "fv", "fg", "qt"),
        ],
        strict=True,
    )
)
FIRST = "ㄱㄲㄴㄷㄸㄹㅁㅂㅃㅅㅆㅇㅈㅉㅊㅋㅌㅍㅎ"
VOWEL = "ㅏㅐㅑㅒㅓㅔㅕㅖㅗㅘㅙㅚㅛㅜㅝㅞㅟㅠㅡㅢㅣ"
LAST = " ㄱㄲㄳㄴㄵㄶㄷㄹㄺㄻㄼㄽㄾㄿㅀㅁㅂㅄㅅㅆㅇㅈㅊㅋㅌㅍㅎ"


def keys_for(character: str) -> str:
    """The Latin keys that typed a letter or a whole syllable; empty if it is not Hangul."""
    if "가" <= character <= "힣":
        rest, last = divmod(ord(character) - ord("가"), len(LAST))
        first, vowel = divmod(rest, len(VOWEL))
        return (KEYS[FIRST[first]] + KEYS[VOWEL[vowel]] + KEYS.get(LAST[last], "")).lower()
    return KEYS.get(character, "").lower()
