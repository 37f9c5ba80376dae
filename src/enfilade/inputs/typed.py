"""Turns loose values, from a file, a command line or a form, into typed ones.

The types are msgspec's. Its own `convert` is not used because players need more from a
reader: names in any spelling, numbers typed as text, and errors that give the key and the fix.
"""

import re
from collections.abc import Callable, Iterator, Mapping
from functools import cache
from itertools import groupby
from typing import Any, Self, TypeVar, cast

from msgspec import Struct
from msgspec import inspect as shapes

from enfilade.inputs.errors import InputError, about, quoted
from enfilade.inputs.names import CatalogueEntry, choose, squash
from enfilade.inputs.words import either

T = TypeVar("T")
Shape = shapes.Type

LONGEST_TEXT = 1_000
LONGEST_PROSE = 20_000
LONGEST_LIST = 1_000
LINES = "lines"
"""Put this key in a field's `Meta(extra=...)` to keep the line breaks in its text."""
PARAGRAPHS = "paragraphs"
"""And this one for prose, which may be longer. A blank line parts its paragraphs."""
_TRUTHS = dict.fromkeys(("true", "yes", "on", "1"), True)
_TRUTHS |= dict.fromkeys(("false", "no", "off", "0"), False)
# A comma before three digits might part thousands, so it is not read as a decimal comma.
_THOUSANDS = re.compile(r"[1-9][0-9]{0,2}([,.\s][0-9]{3}){1,4}")
"""Where a whole number may be large, 1,000 is not one with a decimal comma."""
_NUMBER = re.compile(r"[+-]?(?:[0-9]{1,15}(?:\.[0-9]{0,17}|,[0-9]{1,2})?|\.[0-9]{1,17})")
_CONTROL = re.compile(r"[\x00-\x1f\x7f-\x9f\ud800-\udfff]")
_FIELDS: dict[type, Mapping[str, shapes.Field]] = {}
"""By class, since a shape cannot be hashed."""


class Notation:
    """A value with a notation of its own, such as dice. `str` must give that notation back."""

    __slots__ = ()

    @classmethod
    def parse(cls, text: str) -> Self:
        raise NotImplementedError


def read(raw: object, kind: type[T]) -> T:
    """The value of type `kind` that `raw` stands for."""
    return cast(T, read_as(raw, shape_of(kind)))


shape_of: Callable[[type], Shape] = cache(shapes.type_info)


def bare(shape: Shape) -> Shape:
    """A shape without its help text, and without the option of being absent."""
    if isinstance(shape, shapes.Metadata):
        return bare(shape.type)
    if isinstance(shape, shapes.UnionType):
        present = [each for each in shape.types if not isinstance(each, shapes.NoneType)]
        if len(present) == 1:
            return bare(present[0])
    return shape


def is_marked(shape: Shape | None, mark: str) -> bool:
    return isinstance(shape, shapes.Metadata) and mark in (shape.extra or ())


def paragraphs_of(prose: str) -> list[str]:
    """Each on one line, however it was wrapped."""
    blocks = groupby(prose.splitlines(), key=lambda line: bool(line.strip()))
    return [" ".join(" ".join(lines).split()) for has_words, lines in blocks if has_words]


def help_of(shape: Shape) -> str:
    """The description that a field was annotated with, or failing that its table's docstring."""
    if isinstance(shape, shapes.Metadata):
        return str((shape.extra_json_schema or {}).get("description") or help_of(shape.type))
    inner = bare(shape)
    return (inner.cls.__doc__ or "").strip() if isinstance(inner, shapes.StructType) else ""


def fields_of(shape: shapes.StructType) -> Mapping[str, shapes.Field]:
    """The fields that a player may give. An entry's name comes from its heading."""
    if shape.cls not in _FIELDS:
        named = issubclass(shape.cls, CatalogueEntry)
        _FIELDS[shape.cls] = {f.name: f for f in shape.fields if not (named and f.name == "name")}
    return _FIELDS[shape.cls]


def items(raw: object, shape: Shape) -> Iterator[tuple[str, object, Shape]]:
    """A table's contents: each name in its proper spelling, its raw value and its shape."""
    if not isinstance(raw, Mapping):
        raise _mismatch(raw, shape)
    fields = fields_of(shape) if isinstance(shape, shapes.StructType) else {}
    seen: set[str] = set()
    for typed, value in raw.items():
        if isinstance(shape, shapes.DictType):
            name, inner = _read_name(typed), shape.value_type
        else:
            name = typed if typed in fields else choose(str(typed), fields, "key")
            inner = fields[name].type
        if squash(name) in seen:
            raise given_twice(typed)
        seen.add(squash(name))
        yield name, value, inner


def read_as(raw: object, shape: Shape, lines: bool = False) -> Any:
    """The value of this shape that `raw` stands for. Text keeps its `lines` if asked to."""
    if isinstance(raw, str) and is_marked(shape, PARAGRAPHS):
        return _read_prose(raw)
    lines = lines or is_marked(shape, LINES)
    match shape := bare(shape):
        case shapes.IntType() | shapes.FloatType():
            return _read_number(raw, shape)
        case shapes.BoolType() if (truth := _TRUTHS.get(_text(raw).lower())) is not None:
            return truth
        case shapes.StrType() if isinstance(raw, str | int) and not isinstance(raw, bool):
            return _read_lines(raw) if lines and isinstance(raw, str) else _read_text(_text(raw))
        case shapes.LiteralType(values) if isinstance(raw, str):
            return choose(raw, map(str, values), "choice")
        case shapes.CustomType(cls) if issubclass(cls, Notation) and _text(raw):
            return cls.parse(_text(raw))
        case shapes.UnionType(options):
            return _read_either(raw, options, lines)
        case shapes.CollectionType():
            return _read_list(raw, shape, lines)
        case shapes.DictType() | shapes.StructType():
            return _read_mapping(raw, shape)
    raise _mismatch(raw, shape)


def expected(shape: Shape) -> str:
    """What a value of this shape looks like, in a player's words."""
    match shape := bare(shape):
        case shapes.IntType() | shapes.FloatType():
            kind = "a whole number" if isinstance(shape, shapes.IntType) else "a number"
            bounded = shape.ge is not None and shape.le is not None
            return f"{kind} from {shape.ge:,} to {shape.le:,}" if bounded else kind
        case shapes.BoolType():
            return "true or false"
        case shapes.LiteralType(values):
            return either(map(quoted, values))
        case shapes.UnionType(options):
            return either(map(expected, options))
        case shapes.CustomType(cls):
            return str(cls.__doc__).splitlines()[0].rstrip(".").lower()
        case shapes.CollectionType(item):
            return f"a list, each {expected(item)}"
        case shapes.StructType():
            return f"a table with {either(fields_of(shape), 'and')}"
    return "a table" if isinstance(shape, shapes.DictType) else "text"


def given_twice(typed: object) -> InputError:
    return InputError(f"{quoted(typed)} is given twice. Keep one.")


def missing(field: shapes.Field) -> InputError:
    """To say that text is wanted would tell nothing, and a table's keys are only for files."""
    shape, key = bare(field.type), (field.name,)
    wanted = "" if isinstance(shape, shapes.StrType) else f"Give {expected(shape)}."
    if isinstance(shape, shapes.StructType | shapes.CollectionType):
        return InputError("this is missing.", key, tip=wanted)
    return InputError(f"this is missing. {wanted}".strip(), key)


def _mismatch(raw: object, shape: Shape) -> InputError:
    return InputError(f"expected {expected(shape)}, but got {quoted(raw)}.")


def _text(raw: object) -> str:
    """A single value as text, or nothing for a list, a table or a monstrous number."""
    if isinstance(raw, str | float | Notation) or (isinstance(raw, int) and abs(raw) < 10**15):
        return str(raw).strip()
    return ""


def _read_number(raw: object, shape: shapes.IntType | shapes.FloatType) -> float:
    lowest = -(10**15) if shape.ge is None else shape.ge
    highest = 10**15 if shape.le is None else shape.le
    number = raw
    if isinstance(raw, str):
        text = re.sub("[−–]", "-", raw.strip())
        if isinstance(shape, shapes.IntType) and highest >= 1000 and _THOUSANDS.fullmatch(text):
            text = re.sub(r"\D", "", text)
        if _NUMBER.fullmatch(text):
            number = float(text.replace(",", "."))
    if isinstance(number, int | float) and not isinstance(raw, bool):
        if not lowest <= number <= highest:
            raise _mismatch(raw, shape)
        if isinstance(shape, shapes.FloatType):
            return float(number)
        if number == int(number):
            return int(number)
    raise _mismatch(raw, shape)


def _check_length(text: str, longest: int) -> None:
    if len(text) > longest:
        raise InputError(f"that is {len(text):,} letters long, and the limit is {longest:,}.")


def _read_prose(text: str) -> str:
    _check_length(text, LONGEST_PROSE)
    return "\n\n".join(_read_text(each, LONGEST_PROSE) for each in paragraphs_of(text))


def _read_text(text: str, longest: int = LONGEST_TEXT) -> str:
    _check_length(text, longest)
    text = " ".join(text.split())
    if _CONTROL.search(text):
        raise InputError(f"{quoted(text)} holds a character that cannot be printed.")
    return text


def _read_lines(text: str) -> str:
    """Text with its line breaks and indents, which shape an order of battle."""
    flat, lines = _read_text(text.strip()), [each for each in text.splitlines() if each.strip()]
    if len(lines) < 2:
        return flat
    return "\n".join(re.sub(r"\s", " ", line.expandtabs(4)).rstrip() for line in lines)


def _read_name(typed: object) -> str:
    name = _read_text(str(typed))
    if not squash(name):
        raise InputError(f"{quoted(name)} is not a name: it needs a letter or a digit.")
    return name


def _read_either(raw: object, options: tuple[Shape, ...], lines: bool) -> Any:
    """If none fits, the error is that of the first option which is laid out as `raw` is."""
    errors = []
    for option in sorted(options, key=lambda option: not is_laid_out_as(raw, bare(option))):
        try:
            return read_as(raw, option, lines)
        except InputError as error:
            errors.append(error)
    raise errors[0]


def is_laid_out_as(raw: object, shape: Shape) -> bool:
    if isinstance(shape, shapes.StructType | shapes.DictType):
        return isinstance(raw, Mapping | Struct)
    if isinstance(shape, shapes.CollectionType):
        return isinstance(raw, list | tuple | range)
    return not isinstance(raw, Mapping | Struct | list | tuple | range)


def _read_list(raw: object, shape: shapes.CollectionType, lines: bool) -> tuple[Any, ...]:
    if not isinstance(raw, list | tuple | range):
        return (read_as(raw, shape.item_type, lines),)
    fewest, most = shape.min_length or 0, shape.max_length or LONGEST_LIST
    if not fewest <= len(raw) <= most:
        raise InputError(f"expected from {fewest} to {most:,} of these, but got {len(raw):,}.")
    values = []
    for position, item in enumerate(raw, 1):
        with about(position):
            values.append(read_as(item, shape.item_type, lines))
    return tuple(values)


def _read_mapping(raw: object, shape: shapes.DictType | shapes.StructType, name: str = "") -> Any:
    if isinstance(shape, shapes.StructType) and isinstance(raw, shape.cls):
        name = name or getattr(raw, "name", "")
        fields = fields_of(shape).items()
        raw = {
            key: value for key, field in fields if (value := getattr(raw, key)) is not field.default
        }
    values: dict[str, Any] = {}
    for key, value, inner in items(raw, shape):
        if value is None:
            continue
        try:  # Not `about`: this is the inner loop of every start-up.
            if isinstance(struct := bare(inner), shapes.StructType):
                values[key] = _read_mapping(value, struct, key)
            else:
                values[key] = read_as(value, inner)
        except InputError as error:
            raise error.under(key) from None
    if isinstance(shape, shapes.DictType):
        return values
    for field in shape.fields:
        if field.required and field.name not in values:
            raise missing(field)
    is_entry = issubclass(shape.cls, CatalogueEntry)
    return shape.cls(name=name, **values) if is_entry else shape.cls(**values)
