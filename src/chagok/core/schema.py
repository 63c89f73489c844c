"""Checked data. A record's annotations say what each field allows and what it is for:

    class Well(NamedTuple):
        width: Annotated[int, WholeNumber(4, 40), "Columns."] = 10

From that one line come the reader, its error message, the writer and the comment in the
printed file. Records are named tuples because importing `dataclasses` slows the launch.
"""

from collections.abc import Iterable, Iterator, Sequence
from typing import Any, NamedTuple, TypeVar

from chagok.core.problem import Phrase, Problem, is_plain
from chagok.core.ticks import TENTHS

R = TypeVar("R", bound=NamedTuple)


class Kind:
    """What a field may hold. Each subclass reads one kind of value, and says what it allows."""

    def allowed(self) -> Phrase:
        """The end of a sentence that starts with "use", such as "true or false"."""
        raise NotImplementedError

    def read(self, value: object, key: str) -> Any:
        """Check a value from a file, and give it as the program keeps it. `key` is for errors."""
        raise NotImplementedError

    def write(self, value: Any) -> object:
        """The reverse of `read`."""
        return value

    def refuse(self, value: object, key: str) -> Problem:
        """The error for a value that is not allowed."""
        return Problem(
            "{value} is not allowed; use {allowed}", value=brief(value), allowed=self.allowed()
        ).at(key)


class WholeNumber(Kind):
    """A whole number in a range, or one of a few words."""

    def __init__(self, low: int, high: int, *words: str) -> None:
        self.low, self.high, self.words = low, high, words

    def allowed(self) -> Phrase:
        number = Phrase("a whole number from {low} to {high}", low=self.low, high=self.high)
        if not self.words:
            return number
        return Phrase("{number}, or {words}", number=number, words=", ".join(self.words))

    def read(self, value: object, key: str) -> int | str:
        number = value
        if isinstance(value, str):
            if word(value) in self.words:
                return word(value)
            if value.strip().removeprefix("-").isdecimal() and len(value) < 40:
                number = int(value.strip())
        elif isinstance(value, float) and value.is_integer():
            number = int(value)
        if type(number) is not int or not self.low <= number <= self.high:
            raise self.refuse(value, key)
        return number


class Tenths(Kind):
    """A number with at most one decimal place. It is kept as a whole number of tenths."""

    def __init__(self, low: int, high: int) -> None:
        self.low, self.high = low, high

    def allowed(self) -> Phrase:
        return Phrase(
            "a number from {low} to {high}, in steps of 0.1", low=self.low, high=self.high
        )

    def read(self, value: object, key: str) -> int:
        number = value
        if isinstance(value, str) and value.strip().replace(".", "", 1).isdecimal():
            number = float(value)
        if isinstance(number, bool) or not isinstance(number, int | float):
            raise self.refuse(value, key)
        if not self.low <= number <= self.high or round(number, 1) != number:
            raise self.refuse(value, key)
        return round(number * TENTHS)

    def write(self, value: int) -> int | float:
        return value / TENTHS if value % TENTHS else value // TENTHS


class Flag(Kind):
    """True or false."""

    def allowed(self) -> Phrase:
        return Phrase("true or false")

    def read(self, value: object, key: str) -> bool:
        if isinstance(value, str) and word(value) in ("true", "false"):
            return word(value) == "true"
        if not isinstance(value, bool):
            raise self.refuse(value, key)
        return value


class OneOf(Kind):
    """One of a few words."""

    def __init__(self, *words: str) -> None:
        self.words = words

    def allowed(self) -> Phrase:
        return Phrase("one of {words}", words=", ".join(self.words))

    def read(self, value: object, key: str) -> str:
        # `colours = 256` and `colours = true` mean the word, quoted or not.
        if isinstance(value, str | int):
            for choice in self.words:
                if word(choice) == word(brief(value) if isinstance(value, int) else value):
                    return choice
        raise self.refuse(value, key)


class ShortText(Kind):
    """A short line of somebody's own text."""

    def __init__(self, most: int) -> None:
        self.most = most

    def allowed(self) -> Phrase:
        return Phrase("printable text of at most {most} characters", most=self.most)

    def read(self, value: object, key: str) -> str:
        if isinstance(value, str):
            text = value.strip()
            if len(text) <= self.most and is_plain(text):
                return text
        raise self.refuse(value, key)


class PlayerName(ShortText):
    """A name in which nothing can be seen is read as no name."""

    def read(self, value: object, key: str) -> str:
        name = super().read(value, key)
        if name.isascii():
            return name
        from chagok.core.characters import without_invisible

        return name if without_invisible(name) else ""


class ListOf(Kind):
    """A list whose items are all of one kind. It is kept as a tuple."""

    def __init__(self, item: Kind, fewest: int, most: int) -> None:
        self.item, self.fewest, self.most = item, fewest, most

    def allowed(self) -> Phrase:
        count = self.most if self.fewest == self.most else f"{self.fewest}-{self.most}"
        return Phrase("a list of {count}, each {item}", count=count, item=self.item.allowed())

    def read(self, value: object, key: str) -> tuple[Any, ...]:
        if not isinstance(value, list | tuple) or not self.fewest <= len(value) <= self.most:
            raise self.refuse(value, key)
        return tuple(self.item.read(item, f"{key}[{at}]") for at, item in enumerate(value))

    def write(self, value: Any) -> object:
        return [self.item.write(item) for item in value]


class TableOf(Kind):
    """A table with fixed keys and one kind of value, held as a tuple in the keys' order."""

    def __init__(self, keys: Sequence[str], item: Kind) -> None:
        self.keys, self.item = keys, item

    def allowed(self) -> Phrase:
        return Phrase("a table with the keys {keys}", keys=", ".join(self.keys))

    def read(self, value: object, key: str) -> tuple[Any, ...]:
        found = entries(value, self.keys, key)
        require(found, self.keys, key)
        return tuple(self.item.read(found[name], _join(key, name)) for name in self.keys)

    def write(self, value: Any) -> dict[str, object]:
        return {name: self.item.write(item) for name, item in zip(self.keys, value, strict=True)}


class MapOf(Kind):
    """A table with any short keys, and one kind of value."""

    def __init__(self, item: Kind, most: int) -> None:
        self.item, self.most = item, most

    def allowed(self) -> Phrase:
        return Phrase(
            "a table of at most {most}, each {item}", most=self.most, item=self.item.allowed()
        )

    def read(self, value: object, key: str) -> dict[str, Any]:
        if not isinstance(value, dict) or len(value) > self.most:
            raise self.refuse(value, key)
        names = [ShortText(80).read(name, key) for name in value]
        items = zip(names, value.values(), strict=True)
        return {name: self.item.read(item, _join(key, name)) for name, item in items}

    def write(self, value: Any) -> dict[str, object]:
        return {name: self.item.write(item) for name, item in value.items()}


class Field(NamedTuple):
    """One field of a record, as its annotation describes it."""

    name: str
    kind: Kind | None  # None where the field is a record itself
    about: str
    notes: tuple[object, ...] = ()  # everything in its annotation


_FIELDS: dict[type, tuple[Field, ...]] = {}  # kept, since a server needs them for every message


def fields(record: NamedTuple) -> tuple[Field, ...]:
    """Every field of a record, in order."""
    if type(record) not in _FIELDS:
        _FIELDS[type(record)] = tuple(_annotated_fields(type(record)))
    return _FIELDS[type(record)]


def _annotated_fields(record_type: type) -> Iterator[Field]:
    for name, hint in record_type.__annotations__.items():
        notes = getattr(hint, "__metadata__", ())
        kind = next((note for note in notes if isinstance(note, Kind)), None)
        about = next((note for note in notes if isinstance(note, str)), "")
        yield Field(name, kind, about, notes)


def kind_of(record: NamedTuple, name: str) -> Kind:
    """What one field of a record may hold."""
    return next(field.kind for field in fields(record) if field.name == name and field.kind)


def span_of(record: NamedTuple, name: str) -> range:
    """Every value that a field of numbers allows, as the record keeps them."""
    kind = kind_of(record, name)
    if isinstance(kind, Tenths):
        return range(kind.low * TENTHS, kind.high * TENTHS + 1)
    assert isinstance(kind, WholeNumber)
    return range(kind.low, kind.high + 1)


def read(table: object, defaults: R, key: str = "") -> R:
    """A record from a table. What the table leaves out keeps its default."""
    found = entries(table, defaults._fields, key)
    for field in fields(defaults):
        if field.name not in found:
            continue
        value, place = found[field.name], _join(key, field.name)
        if isinstance(field.kind, TableOf):
            usual = field.kind.write(getattr(defaults, field.name))
            value = usual | entries(value, field.kind.keys, place)
        if field.kind:
            found[field.name] = field.kind.read(value, place)
        else:
            found[field.name] = read(value, getattr(defaults, field.name), place)
    return defaults._replace(**found)


def knows_keys(table: object, record: NamedTuple) -> bool:
    """Whether every key in a table, and in the tables inside it, is one of a record's fields."""
    if not isinstance(table, dict):
        return True
    known = {field.name: field for field in fields(record)}
    for key, value in table.items():
        field = known.get(word(key))
        if not field or not (field.kind or knows_keys(value, getattr(record, field.name))):
            return False
    return True


def write(record: NamedTuple) -> dict[str, Any]:
    """A record as the tables, lists and plain values of TOML and JSON."""
    return {
        field.name: field.kind.write(value) if field.kind else write(value)
        for field, value in zip(fields(record), record, strict=True)
    }


def entries(table: object, names: Sequence[str], key: str = "") -> dict[str, Any]:
    """A table's values under their proper names, whatever their case or hyphens."""
    if not isinstance(table, dict):
        raise TableOf(names, Kind()).refuse(table, key or "/")
    proper = {word(name): name for name in names}
    found: dict[str, Any] = {}
    for typed, value in table.items():
        name = proper.get(word(typed))
        if name is None:
            problem = Problem("unknown key; use one of {keys}", keys=", ".join(names))
            raise problem.at(_join(key, typed[:40]))
        if name in found:
            raise Problem("given twice").at(_join(key, name))
        found[name] = value
    return found


def require(found: dict[str, Any], names: Iterable[str], key: str = "") -> None:
    """Raise a Problem if a table lacks any of these keys."""
    for name in names:
        if name not in found:
            raise Problem("missing").at(_join(key, name))


def take(table: dict[str, Any], name: str, default: object) -> object:
    """Remove one key from a table, however it was spelled."""
    return table.pop(next((key for key in table if word(key) == name), name), default)


def take_version(table: dict[str, Any], newest: int) -> int:
    """Remove a file's version from its table. A file without one is of the first."""
    version = int(WholeNumber(1, 2**31).read(take(table, "version", 1), "version"))
    check_version(version, newest)
    return version


def check_version(version: int, newest: int) -> None:
    """Refuse a file from a later release, which this one might misread."""
    if version > newest:
        raise Problem(
            "made by a newer Chagok (version {found}; this one reads up to {newest}); "
            "upgrade to open it",
            found=version,
            newest=newest,
        )


def brief(value: object) -> str:
    """A value short enough for a message."""
    if isinstance(value, dict | list):
        return "{...}" if isinstance(value, dict) else f"[...] ({len(value)})"
    if isinstance(value, int) and value.bit_length() > 128:
        return "..."
    text = f'"{value}"' if isinstance(value, str) else str(value).lower()
    return text if len(text) <= 40 else text[:37] + "..."


def word(text: str) -> str:
    """A name as it is compared: case, stray spaces and hyphens do not matter."""
    return text.strip().lower().replace("-", "_").replace(" ", "_")


def _join(key: str, name: str) -> str:
    return f"{key}.{name}" if key else name
