"""Runs Enfilade from this folder, and installs it into .venv the first time.

python run.py odds minefield --vehicle --rules balagan
python run.py --test
"""

import hashlib
import os
import subprocess
import sys
from pathlib import Path

HERE = Path(__file__).resolve().parent
VENV = HERE / ".venv"
PYTHON = VENV / ("Scripts/python.exe" if os.name == "nt" else "bin/python")


def venv_works() -> bool:
    """It stops working when the Python that made it is upgraded or removed."""
    try:
        probe = [PYTHON, "-P", "-c", "import importlib.util as u; exit(not u.find_spec('pip'))"]
        return not subprocess.call(probe, stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL)
    except OSError:
        return False


def install(extra: str) -> None:
    """Do nothing if this was installed already, from this folder and for these dependencies."""
    stamp = VENV / f"enfilade{extra}.stamp"
    wanted = hashlib.sha256(bytes(HERE) + (HERE / "pyproject.toml").read_bytes()).hexdigest()
    working = venv_works()
    if working and stamp.exists() and stamp.read_text(encoding="ascii") == wanted:
        return
    print(f"Installing into {VENV}. This takes a minute, and only once.", file=sys.stderr)
    pip = [PYTHON, "-m", "pip", "install", "--quiet", "--disable-pip-version-check"]
    # An older release with a wheel is better than a newer one that needs a compiler.
    steps = [[*pip, "--only-binary=:all:", "--editable", f".{extra}"]]
    if not working:
        steps.insert(0, [sys.executable, "-m", "venv", "--clear", VENV])
    for step in steps:
        if subprocess.call(step, cwd=HERE, stdout=sys.stderr):
            sys.exit("The installation failed. Mend what the lines above say, and try again.")
    stamp.write_text(wanted, encoding="ascii")


def run(*arguments: str, folder: Path) -> int:
    # -P keeps a player's own random.py, say, from being taken for Python's.
    command = [str(PYTHON), "-P", "-m", *arguments]
    if os.name == "posix":  # Whatever stops this process must stop the command too.
        os.chdir(folder)
        os.execv(PYTHON, command)
    with subprocess.Popen(command, cwd=folder) as process:
        while True:
            try:
                return process.wait()
            except KeyboardInterrupt:  # The command hears Ctrl-C too, and may have more to say.
                continue


def main(arguments: "list[str]") -> int:
    if sys.version_info < (3, 11):  # noqa: UP036 - this file is what an old Python meets first
        sys.exit(f"Enfilade needs Python 3.11 or later, and this is {sys.version.split()[0]}.")
    if arguments[:1] == ["--test"]:
        install("[test]")
        return run("pytest", "--numprocesses=auto", "--maxprocesses=4", *arguments[1:], folder=HERE)
    install("")
    return run("enfilade", *arguments, folder=Path.cwd())


if __name__ == "__main__":
    sys.exit(main(sys.argv[1:]))
