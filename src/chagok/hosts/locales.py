"""Finds the player's language and character set, and loads the translations for them."""

import os
import sys
from functools import cache

from chagok.core.problem import Translate
from chagok.ui.stored.settings import LANGUAGES

_CATALOGUES = os.path.join(os.path.dirname(os.path.dirname(__file__)), "locale")
_WINDOWS_LANGUAGE_BITS, _WINDOWS_KOREAN = 0x3FF, 0x12  # the other bits name the country


def unicode_locale() -> bool:
    """Say whether the terminal expects UTF-8. If it does not, the game is drawn in ASCII."""
    if sys.platform == "win32":
        return True
    env = os.environ
    character_type = env.get("LC_CTYPE")
    if character_type == "C.UTF-8" and sys.flags.utf8_mode and "PYTHONUTF8" not in env:
        character_type = None  # Python put that there itself, on finding the C locale
    name = env.get("LC_ALL") or character_type or env.get("LANG", "")
    if "." not in name and "_" in name:  # such as en_IN, which names no encoding
        import locale

        name = locale.getencoding()
    return "utf8" in name.lower().replace("-", "")


def locale_language() -> str:
    """Give the first language that the system asks for and that we have, or else English."""
    names = [os.environ.get(key) for key in ("LANGUAGE", "LC_ALL", "LC_MESSAGES", "LANG")]
    if sys.platform == "win32" and not any(names):
        import ctypes

        language = ctypes.windll.kernel32.GetUserDefaultUILanguage() & _WINDOWS_LANGUAGE_BITS
        return "ko" if language == _WINDOWS_KOREAN else "en"
    wanted = next((name for name in names if name), "")
    # A list such as "ko_KR.UTF-8:en-GB" gives the codes "ko" and "en".
    codes = [name.split(".")[0].replace("-", "_").split("_")[0] for name in wanted.split(":")]
    return next((code for code in codes if code in LANGUAGES), "en")


def translator(language: str, own_font: bool = False) -> Translate:
    """Give the function that translates messages into a language, which may be "auto".

    A terminal that cannot show Hangul gets English. A host with its `own_font` always can.
    """
    if language == "auto":
        language = locale_language()
    if language != "en" and (own_font or unicode_locale()):
        return _catalogue(language)
    return str  # which leaves a message as it is


@cache
def _catalogue(language: str) -> Translate:
    import gettext

    with open(os.path.join(_CATALOGUES, language, "LC_MESSAGES", "chagok.mo"), "rb") as file:
        catalogue = gettext.GNUTranslations(file)
    # For an empty message, gettext would give the header of the catalogue.
    return lambda message: message and catalogue.gettext(message)
