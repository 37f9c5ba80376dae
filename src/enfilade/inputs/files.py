"""Finds and reads players' files, and says what is wrong with a broken one."""

import glob
import os
import re
import tomllib
from functools import lru_cache
from pathlib import Path
from typing import Any

from enfilade.inputs.errors import InputError, quoted
from enfilade.inputs.names import suggest

LARGEST_FILE = 1_000_000
NOT_UTF8 = (
    "this is not UTF-8 text. If it is a picture, a PDF or a Word file, choose the plain text file "
    "instead. If it is that file, save it again with the encoding UTF-8."
)
# tomllib takes time and memory by the square of the number of parts in a key.
_ENDLESS_KEY = re.compile(r"""(?:\.[ \t]*(?:[\w-]+|"[^"\n]{0,99}"|'[^'\n]{0,99}')[ \t]*){32}""")
_HINTS = (
    (r"^```", "Delete the lines of ``` that came with it from a chat or a forum."),
    (r'^\{\s*("|$)', "This looks like JSON, such as a saved game. Choose another file."),
    (r"[“”„‘’]", 'Use straight quotes ("), not curly ones.'),
    (r"[\xa0\u2000-\u200b\u202f\u3000\ufeff]", "It holds an invisible special space. Retype it."),
    (r"[−–]", "Type the minus sign as a plain hyphen (-)."),
    (r"=\s*[+-]?\d+,\d+\s*(#|$)", "Write decimals with a point, and lists in [square brackets]."),
    (r'"[^"]*\\', "Write / in place of \\ in a path."),
    (r"=\s*\d{1,2}:\d\d", 'Put times in "quotes".'),
    (r"\{[^}]*$", "Keep everything between { and } on one line."),
    (r"(?i)=\s*(true|false|yes|no)\s*(#|$)", "Write true or false, in lower case."),
    (r"""=\s*[^\s"'\[{#]*[A-Za-z]""", 'Put text and dice in "quotes".'),
    (r"^\s*[^=\[#]+$", "Write key = value, or start a comment with #."),
    (r"""^\s*\[*[^=#"']*\w +\w""", 'Put a name that has spaces in "quotes".'),
)


def locate(typed: str, folder: Path) -> Path | None:
    """The file meant, or nothing if this is neither a file nor written like the path of one."""
    path = folder / os.path.expanduser(typed)  # noqa: PTH111 - Path's own raises on a stray ~
    for candidate in (path, Path(f"{path}.toml")):
        if os.path.isfile(candidate):  # noqa: PTH113 - Path's own raises on an overlong name
            return candidate
    return path if re.search(r"[./\\]", typed) else None


def read_text(path: Path, largest: int = LARGEST_FILE) -> str:
    """The text of a UTF-8 file, with or without the mark that Notepad puts first."""
    try:
        with path.open(encoding="utf-8-sig") as file:
            text = file.read(largest + 1)
    except FileNotFoundError:
        raise InputError(f"there is no such file. {_neighbours(path)}".strip()) from None
    except UnicodeError:
        raise InputError(NOT_UTF8) from None
    except (OSError, ValueError) as error:
        raise InputError(f"this cannot be read: {getattr(error, 'strerror', error)}.") from None
    _check_size(text, largest)
    if not text.strip():
        raise InputError("this file is empty. If it is open in an editor, save it first.")
    return text


def as_read(text: str) -> str:
    """An upload as `read_text` would give it: with no byte order mark, and LF to end each line."""
    return text.removeprefix("\ufeff").replace("\r\n", "\n").replace("\r", "\n")


def parse_toml(text: str) -> dict[str, Any]:
    text = as_read(text)
    _check_size(text, LARGEST_FILE)
    if _ENDLESS_KEY.search(text):
        raise InputError("a key has more than 32 dotted parts.")
    try:
        document: dict[str, Any] = _copied(_parsed(text))
        return document
    except tomllib.TOMLDecodeError as error:
        raise InputError(_explain(str(error), text)) from None
    except (RecursionError, ValueError):
        raise InputError("this holds a number too long or lists nested too deeply.") from None


def parse_value(text: str) -> Any:
    """What follows the = of a key=value: as TOML if it starts like a list, a table or a quote."""
    is_toml = text.lstrip().startswith(("[", "{", '"', "'"))
    return parse_toml(f"value = {text}")["value"] if is_toml else text


_parsed = lru_cache(maxsize=2)(tomllib.loads)
"""One edit in the workshop reads its text five times, and to copy is far quicker than to parse."""


def _copied(value: Any) -> Any:
    if isinstance(value, dict):
        return {name: _copied(each) for name, each in value.items()}
    return [*map(_copied, value)] if isinstance(value, list) else value


def _check_size(text: str, largest: int) -> None:
    if len(text) > largest:
        raise InputError(f"this is larger than the limit of {largest / 1e6:g} MB.")


def _neighbours(path: Path) -> str:
    # Notepad likes to save house.toml as house.toml.txt.
    names = [each.name for each in path.parent.glob(f"*{glob.escape(path.suffix or '.toml')}*")]
    return suggest(path.name, names, hint="Check its name and folder.")


def _explain(complaint: str, text: str) -> str:
    lines = text.split("\n")
    place = re.search(r" \(at (?:line (\d+), column \d+|end of document)\)$", complaint)
    number = int(place[1]) if place and place[1] else text.rstrip().count("\n") + 1
    line = lines[number - 1].strip(" \t")[:200]
    cause = complaint[: place.start() if place else None][:100]
    if "twice" in cause or "overwrite" in cause:
        hint = "That key or [heading] is already given above. Keep one."
    else:
        hint = next((hint for sign, hint in _HINTS if re.search(sign, line)), "")
    return f"line {number} is not valid TOML: {quoted(line)}. {hint or cause + '.'}"
