import runpy
import string

from babel.messages import pofile

from chagok.hosts.locales import translator

from helpers import ROOT


def fields(text):
    return sorted(name for _, name, _, _ in string.Formatter().parse(text) if name)


def test_korean_is_complete_compiled_and_keeps_every_value():
    with open(ROOT / "src/chagok/locale/ko/LC_MESSAGES/chagok.po", "rb") as file:
        written = {message.id: message.string for message in pofile.read_po(file) if message.id}
    assert set(written) == set(runpy.run_path(str(ROOT / "scripts/translations.py"))["messages"]())
    for english, korean in written.items():
        assert korean and translator("ko")(english) == korean
        assert fields(korean) == fields(english)
