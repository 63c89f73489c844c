"""Every file of the site but the runtime's, made in memory from the installed package.

All but the page and the service worker have their contents' hash in their address, so a browser
can keep them for good.
"""

import hashlib
import io
import json
import zipfile
from pathlib import Path
from string import Template

from chagok.core.problem import N_
from chagok.hosts.locales import translator
from chagok.site import runtime
from chagok.ui.stored.settings import LANGUAGES

PAGE, WORKER, RUNTIME = "index.html", "offline.js", f"pyodide-{runtime.VERSION}/"
POLICY = (
    "default-src 'none'; script-src 'self' 'wasm-unsafe-eval'; connect-src 'self'; "
    "style-src 'self'; font-src 'self'; img-src 'self'; manifest-src 'self'; worker-src 'self'; "
    "base-uri 'none'; form-action 'none'"
)
_PACKAGE = Path(__file__).parents[1]
_STATIC = _PACKAGE / "site" / "static"
_IN_THE_BROWSER = (
    *("core", "blocks", "chains", "modes", "match", "replay", "bots", "net", "ui", "gfx", "audio"),
    *(
        "locale",
        "hosts/browser",
        "hosts/__init__.py",
        "hosts/locales.py",
        "hosts/gamepads.py",
        "__init__.py",
    ),
)
# What the page may have to say while there is no Python to say it.
_WORDS = {
    "loading": N_("Loading..."),
    "starting": N_("Starting..."),
    "failed": N_("Chagok could not start."),
    "crashed": N_("Chagok has stopped on an internal error."),
    "old": N_("This browser is too old, or has WebAssembly turned off."),
    "runtime": N_("The server could not get the Python runtime. Its log says why."),
    "again": N_("Try again"),
}
# No script at all runs in a page that is opened from the disk.
_STALLED = N_("If nothing happens: this page needs a web server, and cannot be opened as a file.")


def build_site(online: bool) -> dict[str, bytes]:
    """`online` says whether a server is there to play on."""
    static = {p.name: p.read_bytes() for p in sorted(_STATIC.iterdir()) if p.suffix != ".ts"}
    page, worker = (Template(static.pop(name).decode()) for name in (PAGE, WORKER))
    fonts = {p.name: p.read_bytes() for p in sorted((_PACKAGE / "fonts").iterdir())}
    static["chagok.zip"] = _bundle()
    game, font = f"game-{_hash(static)}/", f"font-{_hash(fonts)}/"
    files = {game + name: data for name, data in static.items()}
    files |= {font + name: data for name, data in fonts.items()}
    sizes = {name: len(data) for name, data in files.items()}
    sizes |= {RUNTIME + name: pin.size for name, pin in runtime.FILES.items()}
    site = {
        "online": online,
        "runtime": RUNTIME,
        "python": game + "chagok.zip",
        "font": font + "Pretendard-Bold.otf",
        "sizes": sizes,
        "messages": {
            language: {key: translator(language, True)(text) for key, text in _WORDS.items()}
            for language in LANGUAGES
        },
    }
    stalled = "<br />".join(translator(language, True)(_STALLED) for language in LANGUAGES)
    text = page.substitute(policy=POLICY, game=game, site=json.dumps(site), stalled=stalled)
    files[PAGE] = text.encode()
    files[WORKER] = worker.safe_substitute(site_hash=_hash(files), files=" ".join(sizes)).encode()
    return files


def _bundle() -> bytes:
    """The same sources always give the same bytes."""
    sources = [
        path
        for part in _IN_THE_BROWSER
        for path in (_PACKAGE / part, *sorted((_PACKAGE / part).rglob("*")))
        if path.suffix in (".py", ".mo")
    ]
    bundle = io.BytesIO()
    with zipfile.ZipFile(bundle, "w") as archive:
        for path in sources:
            entry = zipfile.ZipInfo(path.relative_to(_PACKAGE.parent).as_posix())
            archive.writestr(entry, path.read_bytes(), zipfile.ZIP_DEFLATED)
    return bundle.getvalue()


def _hash(files: dict[str, bytes]) -> str:
    digest = hashlib.sha256()
    for name, data in files.items():
        digest.update(f"{name} {len(data)} ".encode() + data)
    return digest.hexdigest()[:12]
