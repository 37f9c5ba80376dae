"""Puts the site together, and writes it over any earlier build."""

import base64
import gzip
import hashlib
import json
import posixpath
from pathlib import Path
from tempfile import TemporaryDirectory

from enfilade.chance import progress
from enfilade.inputs.errors import InputError
from enfilade.questions.catalogue import PROCEDURES
from enfilade.web.core.guard import HEADERS
from enfilade.web.edition.builder import packages, pages
from enfilade.web.edition.builder.bundles import Files, bundle
from enfilade.web.edition.builder.licences import licences
from enfilade.web.edition.builder.runtime import Runtime, build_runtime
from enfilade.web.edition.device.rooting import rooted

_CONTENTS = "enfilade-files.txt"
"""Lists what the last build wrote, which is all that the next may remove."""


def build_site(out: Path, cache: Path) -> Files:
    """`cache` keeps the fetched packages for next time."""
    _written_before(out)
    progress.report("Fetching packages", 0, 3)
    pyodide, wheels = packages.npm_package(packages.PYODIDE, cache), packages.wheels(cache)
    notices = licences(pyodide, wheels, packages.npm_package(packages.LICENCE_TEXTS, cache))
    progress.report("Starting the app", 1, 3)
    runtime = build_runtime(pyodide, wheels)
    progress.report("Packing", 2, 3)
    files = _site(runtime, pages.static_files() | {"/licences.txt": notices.encode()})
    try:
        write_site(out, files)
    except OSError as error:
        raise InputError(f"this cannot be written: {error.strerror}.", place=str(out)) from None
    return files


def _site(runtime: Runtime, static: Files) -> Files:
    drawn = {path: pages.stand_in(page) for path, page in runtime.pages.items()}
    drawn |= {f"/roll/{command}": pages.blank(runtime.pages["/"]) for command in PROCEDURES}
    on_host, in_worker = dict(static), dict(static)
    for path, page in drawn.items():
        file = posixpath.join(path, "index.html")
        on_host[file] = rooted(page, posixpath.relpath("/", path)).encode()
        in_worker[file] = rooted(page, "%ROOT%").encode()
    blank = pages.blank(runtime.pages["/"], "%FAILURE%")
    in_worker["/blank.html"] = rooted(blank, "%ROOT%").encode()
    on_host["/404.html"] = Path(__file__).with_name("not-found.html").read_bytes()
    return on_host | _engine(runtime, in_worker)


def _engine(runtime: Runtime, in_worker: Files) -> Files:
    """All of a version is in a folder of its own, so that no cache can mix it with another."""
    large = {
        "pages": bundle(in_worker),
        "interpreter": runtime.interpreter,
        "stopgap": bundle(runtime.stopgap),
        "library": bundle(runtime.library),
        "memory": runtime.memory,
    }
    packed = {name: _packed(content) for name, content in large.items()}
    version = hashlib.sha256(bundle(packed | runtime.scripts)).hexdigest()[:12]
    # Helpers load the same scripts offline. They need the large files, but not their own bundle.
    packed["scripts"] = _packed(bundle(runtime.scripts | _build_script(version, packed)))
    files = runtime.scripts | _build_script(version, packed)
    files |= {f"{name}.bin": content for name, content in packed.items()}
    return {f"/engine-{version}/{name}": content for name, content in files.items()} | {
        "/worker.js": f'import "./engine-{version}/service-worker.js";\n'.encode()
    }


def _packed(content: bytes) -> bytes:
    return gzip.compress(content, 6, mtime=0)


def _build_script(version: str, packed: Files) -> Files:
    digests = {name: hashlib.sha256(content).digest() for name, content in packed.items()}
    values = {
        "VERSION": version,
        "HEADERS": {name.decode(): value.decode() for name, value in HEADERS},
        "HASHES": {n: f"sha256-{base64.b64encode(each).decode()}" for n, each in digests.items()},
    }
    lines = (f"export const {name} = {json.dumps(value)};\n" for name, value in values.items())
    return {"build.js": "".join(lines).encode()}


def _written_before(out: Path) -> list[Path]:
    """A folder may have other files only if they are hidden, as Git's are, or beside a site."""
    if (out / _CONTENTS).is_file():
        listed = (out / line for line in (out / _CONTENTS).read_text(encoding="utf-8").splitlines())
        return [path for path in listed if out.resolve() in path.resolve().parents]
    if out.is_file() or (out.is_dir() and any(out.glob("[!.]*"))):
        raise InputError("this holds other files. Give a new or empty folder.", place=str(out))
    return []


def write_site(out: Path, files: Files) -> None:
    before = _written_before(out)
    names = sorted((name.lstrip("/") for name in files), key=lambda name: name == "worker.js")
    out.mkdir(parents=True, exist_ok=True)
    with TemporaryDirectory(dir=out, prefix=".") as folder:
        drafts = {name: Path(folder, str(number)) for number, name in enumerate(names)}
        for name, draft in drafts.items():
            draft.write_bytes(files[f"/{name}"])
        (out / _CONTENTS).write_text("\n".join(names), encoding="utf-8")
        # The worker goes last, since browsers take it as the sign of a new version.
        for name, draft in drafts.items():
            (out / name).parent.mkdir(parents=True, exist_ok=True)
            draft.replace(out / name)
    for old in set(before) - {out / name for name in names}:
        old.unlink(missing_ok=True)
        if old.parent.is_dir() and not any(old.parent.iterdir()):
            old.parent.rmdir()
