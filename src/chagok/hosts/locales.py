"""The player's language and character set, and the catalogue for it."""

import os
import sys
from functools import cache

from chagok.core.problem import Translate
from chagok.ui.stored.settings import LANGUAGES

_CATALOGUES = os.path.join(os.path.dirname(os.path.dirname(__file__)), "locale")


def unicode_locale() -> bool:
    if sys.platform == "win32":
        return True
    env = os.environ
    # Python puts C.UTF-8 there itself when it finds the C locale.
    coerced = env.get("LC_CTYPE") == "C.UTF-8" and sys.flags.utf8_mode and "PYTHONUTF8" not in env
    name = env.get("LC_ALL") or (not coerced and env.get("LC_CTYPE")) or env.get("LANG", "")
    if "." not in name and "_" in name:  # such as en_IN, which names no encoding
        import locale

        name = locale.getencoding()
    return "utf8" in name.lower().replace("-", "")


def locale_language() -> str:
    names = [os.environ.get(key) for key in ("LANGUAGE", "LC_ALL", "LC_MESSAGES", "LANG")]
    if sys.platform == "win32" and not any(names):
        import ctypes

        return "ko" if ctypes.windll.kernel32.GetUserDefaultUILanguage() & 0x3FF == 0x12 else "en"
    wanted = next((name for name in names if name), "")
    codes = [name.split(".")[0].replace("-", "_").split("_")[0] for name in wanted.split(":")]
    return next((code for code in codes if code in LANGUAGES), "en")


def translator(language: str, own_font: bool = False) -> Translate:
    """Where Hangul cannot be shown, English is."""
    language = locale_language() if language == "auto" else language
    return _catalogue(language) if language != "en" and (own_font or unicode_locale()) else str


@cache
def _catalogue(language: str) -> Translate:
    import gettext

    with open(os.path.join(_CATALOGUES, language, "LC_MESSAGES", "chagok.mo"), "rb") as file:
        catalogue = gettext.GNUTranslations(file)
    return lambda message: message and catalogue.gettext(message)
