"""The keys behind Hangul that was typed on the standard two-set layout.

With a Korean input method on, the Z key sends ㅋ, and several keys may arrive joined into one
syllable. Turning those back into keys lets a player carry on without switching it off.
"""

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
# Unicode lists every syllable in the order of these three parts. The last may be missing.
FIRST = "ㄱㄲㄴㄷㄸㄹㅁㅂㅃㅅㅆㅇㅈㅉㅊㅋㅌㅍㅎ"
VOWEL = "ㅏㅐㅑㅒㅓㅔㅕㅖㅗㅘㅙㅚㅛㅜㅝㅞㅟㅠㅡㅢㅣ"
LAST = " ㄱㄲㄳㄴㄵㄶㄷㄹㄺㄻㄼㄽㄾㄿㅀㅁㅂㅄㅅㅆㅇㅈㅊㅋㅌㅍㅎ"


def keys_for(character: str) -> str:
    """Give the Latin keys that typed a letter or a syllable, or "" if it is not Hangul."""
    if "가" <= character <= "힣":
        rest, last = divmod(ord(character) - ord("가"), len(LAST))
        first, vowel = divmod(rest, len(VOWEL))
        return (KEYS[FIRST[first]] + KEYS[VOWEL[vowel]] + KEYS.get(LAST[last], "")).lower()
    return KEYS.get(character, "").lower()
