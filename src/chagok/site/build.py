"""Makes the site's files in memory, from the installed package.

    index.html            the page
    offline.js            the service worker
    game-<hash>/          the rest of `static`, and our Python as chagok.zip
    font-<hash>/          the font
    pyodide-<version>/    the runtime, which `runtime.py` provides instead

A folder's name changes whenever its contents do. So a browser can keep those files for ever, and
needs to ask again only for the first two. The font has a folder of its own so that a new release
does not make everyone fetch it again.
"""

import hashlib
import io
import json
import zipfile
from functools import cache
from pathlib import Path
from string import Template

from chagok.core.problem import N_
from chagok.hosts.locales import translator
from chagok.site import runtime
from chagok.ui.stored.settings import LANGUAGES

PAGE = "index.html"
WORKER = "offline.js"
RUNTIME = f"pyodide-{runtime.VERSION}/"
# The runtime's file at each address that the page asks for. A browser refuses a script unless the
# web server says that it is JavaScript, and some, such as nginx, do not know `.mjs`. So the page
# asks for those files with `.js` added.
RUNTIME_FOR_PAGE = {RUNTIME + name.replace(".mjs", ".mjs.js"): name for name in runtime.FILES}
# They are served under their own names too, which the first release's page asks for. That also
# makes an export's copy of the runtime fit for `--runtime`.
RUNTIME_SERVED = RUNTIME_FOR_PAGE | {RUNTIME + name: name for name in runtime.FILES}
# The Content Security Policy, which tells the browser to load nothing from any other site.
POLICY = (
    "default-src 'none'; script-src 'self' 'wasm-unsafe-eval'; connect-src 'self'; "
    "style-src 'self'; font-src 'self'; img-src 'self'; manifest-src 'self'; worker-src 'self'; "
    "base-uri 'none'; form-action 'none'"
)
# For a server whose processes have addresses of their own, to which it sends its players.
POLICY_FOR_MANY_ADDRESSES = POLICY.replace("connect-src 'self'", "connect-src 'self' ws: wss:")
_PACKAGE = Path(__file__).parents[1]
_FONT = "Pretendard-Bold.otf"
_STATIC = _PACKAGE / "site" / "static"
# The folders and files of the package that the page needs.
_BUNDLED = (
    "core",
    "blocks",
    "chains",
    "modes",
    "match",
    "replay",
    "tetrio",
    "progress",
    "bots",
    "learn",
    "review",
    "course",
    "net",
    "ui",
    "gfx",
    "audio",
    "locale",
    "hosts/browser",
    "hosts/__init__.py",
    "hosts/course.py",
    "hosts/device_key.py",
    "hosts/locales.py",
    "hosts/today.py",
    "hosts/gamepads.py",
    "__init__.py",
)
# The loading screen shows these when Python is not running, so they are translated beforehand.
_MESSAGES = {
    "loading": N_("Loading..."),
    "starting": N_("Starting..."),
    "failed": N_("Chagok could not start."),
    "crashed": N_("Chagok has stopped on an internal error."),
    "old": N_("This browser is too old, or has WebAssembly turned off."),
    "runtime": N_("The server could not get the Python runtime. Its log says why."),
    "again": N_("Try again"),
}
# No script runs in a page that is opened from the disk, so this is written into the HTML itself,
# in every language.
_STALLED = N_("If nothing happens: this page needs a web server, and cannot be opened as a file.")


def build_site(online: bool, policy: str = POLICY) -> dict[str, bytes]:
    """Give each file's contents by its address. `online` says that there is a server to play on."""
    game_files = {
        name: data for name, data in _read_folder(_STATIC).items() if not name.endswith(".ts")
    }
    page_template = Template(game_files.pop(PAGE).decode())
    worker_template = Template(game_files.pop(WORKER).decode())
    game_files["chagok.zip"] = _python_zip()
    font_files = _read_folder(_PACKAGE / "fonts")

    game_folder = f"game-{_hash(game_files)}/"
    font_folder = font_address().removesuffix(_FONT)
    files = {game_folder + name: data for name, data in game_files.items()}
    files |= {font_folder + name: data for name, data in font_files.items()}
    sizes = {name: len(data) for name, data in files.items()}
    sizes |= {address: runtime.FILES[name].size for address, name in RUNTIME_FOR_PAGE.items()}

    site = {  # the scripts know this as `Site`, in static/types.d.ts
        "online": online,
        "runtime": RUNTIME,
        "python": game_folder + "chagok.zip",
        "font": font_address(),
        "sizes": sizes,
        "messages": {
            language: {name: _translate(text, language) for name, text in _MESSAGES.items()}
            for language in LANGUAGES
        },
    }
    stalled = "<br />".join(_translate(_STALLED, language) for language in LANGUAGES)
    pages = " ".join(
        f'<a href="standings/blocks?lang={language}">{_translate(N_("Standings"), language)}</a>'
        for language in (LANGUAGES if online else ())
    )
    files[PAGE] = page_template.substitute(
        policy=policy, game=game_folder, site=json.dumps(site), stalled=stalled, pages=pages
    ).encode()
    # `safe_substitute` leaves JavaScript's own `${...}` alone.
    files[WORKER] = worker_template.safe_substitute(
        site_hash=_hash(files), files=" ".join(sizes)
    ).encode()
    return files


@cache
def font_address() -> str:
    """The server's plain pages use the font too."""
    return f"font-{_hash(_read_folder(_PACKAGE / 'fonts'))}/{_FONT}"


def _read_folder(folder: Path) -> dict[str, bytes]:
    return {path.name: path.read_bytes() for path in sorted(folder.iterdir())}


def _translate(text: str, language: str) -> str:
    return translator(language, own_font=True)(text)


def _python_zip() -> bytes:
    """Zip our modules and their data. With no dates in it, it changes only when they do."""
    sources = []
    for part in _BUNDLED:
        paths = [_PACKAGE / part, *sorted((_PACKAGE / part).rglob("*"))]
        sources += [path for path in paths if path.suffix in (".py", ".mo", ".toml", ".jsonl")]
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
