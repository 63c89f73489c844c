"""Taking over the handling and the keys in a `config.ttc`, which TETR.IO exports.

The file is JSON, and most of it is about things that we do not have. These parts matter:

    {"handling": {"das": 7.5, "arr": "0", "dcd": 1, "sdf": 41, "safelock": true, "irs": "tap"},
     "controls": {"style": "custom", "custom": {"moveLeft": ["KEYJ", ""], "hold": [null]}}}
"""

import math
from typing import Any, NamedTuple

from chagok.core import schema
from chagok.core.inputs import Handling
from chagok.core.problem import Phrase, Problem
from chagok.core.text import parse_json
from chagok.core.ticks import TENTHS
from chagok.ui.input.bindings import MAX_KEYS, Bindings
from chagok.ui.input.codes import name_for_code
from chagok.ui.stored.settings import Settings

_TIMES = {"das": "das", "arr": "arr", "dcd": "das_cut"}
_INSTANT_SOFT_DROP = 41
_ACTIONS = {
    "moveleft": "left",
    "moveright": "right",
    "softdrop": "soft_drop",
    "harddrop": "hard_drop",
    "rotatecw": "clockwise",
    "rotateccw": "anticlockwise",
    "rotate180": "half_turn",
    "hold": "hold",
    "exit": "pause",
    "retry": "restart",
}
# A file has keys under `custom` even when one of these styles is in use. They are in the order of
# `_ACTIONS`.
_STYLES = {
    "guideline": "left 4|right 6|down 2|space 8|up x 5 9|z ctrl 3 7|a|c shift 0|escape|r",
    "wasd": "a 4|d 6|w 8|s 5|right 9|left 7|up 2|shift enter|escape|r",
}


class Imported(NamedTuple):
    settings: Settings
    notes: list[Phrase]  # about whatever could not be taken over exactly


def import_config(text: str, settings: Settings) -> Imported:
    """These settings, with the file's handling for Blocks and its keys."""
    config = parse_json(text.strip())
    parts = _table(config, "") if isinstance(config, dict) else {}
    if not parts.keys() & {"handling", "controls"}:
        raise Problem("not a TETR.IO config: it has no handling and no controls")
    notes: list[Phrase] = []
    handling = _read_handling(_table(parts.get("handling"), "handling"), settings.handling, notes)
    keys = _read_keys(_table(parts.get("controls"), "controls"), settings.keys, notes)
    return Imported(settings.changed(handling=handling, keys=keys), notes)


def _table(value: object, place: str) -> dict[str, Any]:
    if value is None:
        return {}
    if not isinstance(value, dict):
        raise Problem("must be a JSON object").at(place)
    return {schema.word(key): item for key, item in value.items() if item is not None}


def _read_handling(theirs: dict[str, Any], ours: Handling, notes: list[Phrase]) -> Handling:
    changes: dict[str, Any] = {}
    for key, name in _TIMES.items():
        if key in theirs:
            changes[name] = _nearest(theirs, key, name, TENTHS, notes)
    if "sdf" in theirs:
        instant = _number(theirs, "sdf") >= _INSTANT_SOFT_DROP
        changes["soft_drop"] = (
            0 if instant else max(1, _nearest(theirs, "sdf", "soft_drop", 1, notes))
        )
    if "safelock" in theirs:
        guarded = schema.Flag().read(theirs["safelock"], "handling.safelock")
        changes["drop_guard"] = (ours.drop_guard or Handling().drop_guard) if guarded else 0
    if early := [str(theirs[key]).strip().lower() for key in ("irs", "ihs") if key in theirs]:
        changes["buffer"] = any(way != "off" for way in early)
    return ours._replace(**changes)


def _number(handling: dict[str, Any], key: str) -> float:
    """Real files hold some of their numbers as strings."""
    try:
        number = float(str(handling[key]))
    except ValueError:
        number = math.nan
    if not 0 <= number <= 1000:
        raise schema.WholeNumber(0, 1000).refuse(handling[key], f"handling.{key}")
    return number


def _nearest(theirs: dict[str, Any], key: str, name: str, scale: int, notes: list[Phrase]) -> int:
    """The nearest value that our setting allows. `scale` of our units make one of theirs."""
    number, allowed = _number(theirs, key), schema.span_of(Handling(), name)
    value = max(allowed[0], min(allowed[-1], round(number * scale)))
    if not math.isclose(value / scale, number):
        values = {"name": key.upper(), "theirs": f"{number:g}", "ours": f"{value / scale:g}"}
        notes.append(Phrase("{name} was {theirs}. The nearest here is {ours}.", **values))
    return value


def _read_keys(controls: dict[str, Any], ours: Bindings, notes: list[Phrase]) -> Bindings:
    """An action for which the file has no key keeps ours, so that it can still be done."""
    if not controls:
        return ours
    style = schema.OneOf("custom", *_STYLES).read(controls.get("style", "custom"), "controls.style")
    if style == "custom":
        custom = _table(controls.get("custom"), "controls.custom")
        listed = [_key_names(custom.get(key, []), key, notes) for key in _ACTIONS]
    else:
        listed = [keys.split() for keys in _STYLES[style].split("|")]
    taken: set[str] = set()
    for action, names in zip(_ACTIONS.values(), listed, strict=True):
        keys = [name for name in dict.fromkeys(names) if name not in taken][:MAX_KEYS]
        notes += [_left_out(name) for name in dict.fromkeys(names) if name not in keys]
        taken.update(keys)
        if keys and tuple(keys) != ours.layout()[action]:
            ours = ours.rebound(action, tuple(keys))
    return ours


def _key_names(codes: object, key: str, notes: list[Phrase]) -> list[str]:
    """Real files have "" or null where a key has been cleared."""
    if not isinstance(codes, list) or not all(isinstance(code, str | None) for code in codes):
        raise Problem("must be a list of keys").at(f"controls.custom.{key}")
    names = {code: name_for_code(code.strip()) for code in codes if code and code.strip()}
    notes += [_left_out(code[:40]) for code, name in names.items() if not name]
    return [name for name in names.values() if name]


def _left_out(key: str) -> Phrase:
    return Phrase("The key {key} is left out.", key=key.upper())
