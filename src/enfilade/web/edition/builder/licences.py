"""The licences of all that the site ships, as one text."""

import json
import re
from collections.abc import Iterator
from importlib.metadata import distribution
from pathlib import Path

from enfilade.inputs.files import parse_toml, read_text
from enfilade.web.edition.builder.bundles import Files
from enfilade.web.edition.builder.packages import PYODIDE

_PARTS = Path(__file__).with_name("pyodide-parts.toml")
_BLANK_COPYRIGHT = re.compile(r"^Copyright \(c\) <year>.*\n+", re.MULTILINE)


def licences(pyodide: Files, wheels: Files, standard_texts: Files) -> str:
    texts = {"Enfilade": distribution("enfilade").read_text("licenses/LICENSE") or "MIT"}
    texts |= _of_pyodide(pyodide, standard_texts)
    for path, content in sorted(wheels.items()):
        package, _, name = path.partition(".dist-info/")
        if name.upper().startswith(("LICEN", "COPYING")):
            texts[f"{package}: {name.removeprefix('licenses/')}"] = content.decode()
    return "\n\n".join(f"{'=' * 79}\n{part}\n{'=' * 79}\n\n{text}" for part, text in texts.items())


def _of_pyodide(pyodide: Files, standard_texts: Files) -> Iterator[tuple[str, str]]:
    def text_of(licence: str) -> str:
        text = json.loads(standard_texts[f"licenses/{licence}.json"])["licenseText"]
        return _BLANK_COPYRIGHT.sub("", text)

    heading = f"{PYODIDE}, unchanged. Its source is at https://github.com/pyodide/pyodide"
    yield heading, text_of(json.loads(pyodide["package.json"])["license"])
    compiled = pyodide["pyodide.asm.wasm"] + pyodide["pyodide.asm.mjs"]
    for name, part in parse_toml(read_text(_PARTS)).items():
        if part["mark"].encode() not in compiled:
            raise LookupError(f"{_PARTS.name} is out of date: {PYODIDE} has no {name}")
        notice = f"Copyright (c) {part['copyright']}\n\n" if "copyright" in part else ""
        yield (
            f"In Pyodide: {name}",
            notice + (text_of(part["licence"]) if "licence" in part else ""),
        )
