import pytest

from chagok.hosts.window.two_set import compose


@pytest.mark.parametrize(
    "keys, text",
    [
        ("dkssudgktpdy", "안녕하세요"),
        ("ekfr", "닭"),
        ("ekfrk", "달가"),
        ("rkqtdl", "값이"),
        ("dmlwk", "의자"),
        ("Rhkr", "꽉"),
        ("GLG", "힣"),
        ("bbzz", "ㅠㅠㅋㅋ"),
    ],
)
def test_keys_spell_syllables(keys, text):
    assert compose(keys) == text
