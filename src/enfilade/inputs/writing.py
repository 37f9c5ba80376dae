"""The one guard and the one writer of players' files.

`claim` a file before the work that fills it, and `write` it afterwards. It is written whole or not
at all, through any symbolic link and with its mode kept, and never over another program's change.
"""

import hashlib
import os
import secrets
import shutil
import stat
import sys
from collections.abc import Iterator, Mapping
from contextlib import ExitStack, contextmanager, suppress
from itertools import count
from pathlib import Path

from enfilade.inputs.errors import InputError
from enfilade.inputs.words import either


class ChangedError(InputError):
    """Another program has changed a file. Both versions are kept."""


class Destination:
    """A file to write. It replaces what is there now, or with `force`, whatever is there then."""

    def __init__(self, path: Path, force: bool = False) -> None:
        self.path = path
        self._target = Path(os.path.realpath(path))
        self._force = force
        self._expected = None if force else _digest(self._target)

    def __str__(self) -> str:
        return str(self.path)

    def write(self, content: str | bytes) -> None:
        write_together({self: content})

    def _has_changed(self) -> bool:
        """A file that has gone or been emptied has nothing left to lose."""
        return not self._force and _digest(self._target) not in (None, self._expected)


def claim(path: Path, force: bool = False, tip: str = "", new_folder: bool = False) -> Destination:
    """Refuse now a file that could not be written later, or that holds something unless `force`.

    With `new_folder`, its folder need not exist yet: see `folder_made`.
    """
    file = Destination(path, force)
    with _blamed(path):
        _check_replaceable(path)
        folder = file._target.parent
        while new_folder and not folder.exists():
            folder = folder.parent
        if not folder.is_dir():
            raise _unwritable(path, "there is no such folder")
        if not os.access(folder, os.W_OK):
            raise _unwritable(path, "its folder is read-only")
        if not force and path.exists() and path.stat().st_size:
            tip = f"Choose another name, or add --force. {tip}".strip()
            raise InputError("this exists already.", place=str(path), tip=tip)
    return file


def write_together(contents: Mapping[Destination, str | bytes]) -> None:
    """Write all of these files, or leave all as they were."""
    data = {file: _bytes(content) for file, content in contents.items()}
    with ExitStack() as tidying:
        staged = {}
        for file in data:
            with _blamed(file.path):
                _check_replaceable(file.path)
                staged[file] = _stage(file._target, data[file], tidying)
        with _locked(next(iter(data))._target):
            if changed := [file for file in data if file._has_changed()]:
                spares = either((f'"{_set_aside(*each)}"' for each in staged.items()), "and")
                raise ChangedError(
                    "another program or window has changed this file, so it was not replaced. "
                    f"Your version is kept as {spares}.",
                    place=str(changed[0]),
                )
            _replace(staged, tidying)
    for file in data:
        file._force, file._expected = False, hashlib.sha256(data[file]).digest()


@contextmanager
def folder_made(folder: Path) -> Iterator[None]:
    """Make a folder and its parents, and take them away again if nothing comes to be in them."""
    with _blamed(folder):
        missing = [each for each in (folder, *folder.parents) if not each.exists()]
    try:
        with _blamed(folder):
            folder.resolve().mkdir(parents=True, exist_ok=True)
        yield
    finally:
        for each in missing:
            with suppress(OSError):
                each.rmdir()


def _check_replaceable(path: Path) -> None:
    with suppress(FileNotFoundError):
        mode = path.stat().st_mode
        if not stat.S_ISREG(mode):
            raise _unwritable(path, "it is a folder" if stat.S_ISDIR(mode) else "it is no file")
        if not os.access(path, os.W_OK):
            raise _unwritable(path, "it is read-only")


def _stage(target: Path, data: bytes, tidying: ExitStack) -> Path:
    """A new file beside the target, from where it can replace it in one step."""
    temporary = target.with_name(f".{secrets.token_hex(8)}.part")
    tidying.callback(_remove, temporary)
    with temporary.open("xb") as stream:
        with suppress(OSError):  # The target may be new, or on a memory stick with no modes.
            shutil.copymode(target, temporary)
        stream.write(data)
        stream.flush()
        os.fsync(stream.fileno())
    return temporary


def _replace(staged: Mapping[Destination, Path], tidying: ExitStack) -> None:
    with ExitStack() as undoing:
        for file, temporary in staged.items():
            target = file._target
            with _blamed(file.path):
                if len(staged) > 1:
                    old = _stage(target, target.read_bytes(), tidying) if target.exists() else None
                    undoing.callback(_restore, target, old)
                temporary.replace(target)
        undoing.pop_all()


def _restore(target: Path, old: Path | None) -> None:
    with suppress(OSError):  # A file that could not be replaced needs no restoring.
        if old:
            old.replace(target)
        else:
            target.unlink()


def _set_aside(file: Destination, temporary: Path) -> Path:
    """Keep a temporary file under the first free name like its file's: game-2.json."""
    stem, dot, endings = file.path.name.partition(".")
    names = (file.path.with_name(f"{stem}-{number}{dot}{endings}") for number in count(2))
    spare = next(name for name in names if not os.path.lexists(name))
    with _blamed(spare):
        shutil.move(temporary, spare)
    return spare


@contextmanager
def _locked(target: Path) -> Iterator[None]:
    """Keep another Enfilade from replacing a file between our look at it and our own replacing.

    Windows cannot replace a file that is open, so there the look comes as late as it can.
    """
    with ExitStack() as holding:
        if sys.platform != "win32":
            with suppress(ImportError, OSError):
                import fcntl

                fcntl.flock(holding.enter_context(target.open("rb")), fcntl.LOCK_EX)
        yield


def _digest(path: Path) -> bytes | None:
    """Of a file that holds anything. Times of change are too coarse on some disks."""
    with suppress(OSError):
        if path.is_file() and path.stat().st_size:
            with path.open("rb") as stream:
                return hashlib.file_digest(stream, "sha256").digest()
    return None


def _bytes(content: str | bytes) -> bytes:
    return content if isinstance(content, bytes) else content.encode(errors="replace")


def _remove(temporary: Path) -> None:
    with suppress(OSError):
        temporary.unlink()


@contextmanager
def _blamed(path: Path) -> Iterator[None]:
    try:
        yield
    except OSError as error:
        raise _unwritable(path, error.strerror or str(error)) from None


def _unwritable(path: Path, cause: str) -> InputError:
    return InputError(f"this cannot be written: {cause}.", place=str(path))
