"""Each feature through Python, the command line and HTTP, at its usual size and at ten times that.

python benchmarks/interfaces.py

Python has its rules loaded and its modules imported. A command is a whole process. HTTP is the
first time that a running server is asked that question, so no answer is remembered.
"""

import re
import subprocess
import tempfile
import time
from collections.abc import Callable
from pathlib import Path
from urllib.error import HTTPError
from urllib.parse import urlencode
from urllib.request import ProxyHandler, build_opener

from timing import ENFILADE, median_run

from enfilade import Fit, compare, fit, load_rules, odds, roll
from enfilade.inputs.typed import read
from enfilade.questions.catalogue import QUESTIONS
from enfilade.questions.lab.matrix import Matrix, matrix
from enfilade.questions.reference.tables import tables

RULES = load_rules("napnuts")
SHOT = {"weapon": "sherman", "target": "tiger"}
CASES: list[tuple[str, dict[str, str]]] = [
    ("odds fire", {"by": "3 rifle, hmg"}),
    ("odds fire", {"by": "30 rifle, 10 hmg"}),
    ("odds anti-tank", SHOT | {"range": "12"}),
    ("roll close-combat", {"attackers": "3 rifle", "defenders": "2 smg"}),
    ("roll close-combat", {"attackers": "30 rifle", "defenders": "28 smg"}),
    ("table", {}),
    ("matrix", {}),
    ("fit", {"chance": "0.4"}),
    ("compare anti-tank", SHOT | {"vary": "range=1..20"}),
    ("compare anti-tank", SHOT | {"vary": "range=1..200"}),
    ("crossing", {"squads": "3", "fields": "1", "covering_fire": "hmg"}),
    ("crossing", {"squads": "30", "fields": "10", "covering_fire": "hmg"}),
    ("duel", {"attacker": "sherman", "defender": "panther"}),
    ("firefight", {"attacker": "3 rifle", "defender": "2 rifle"}),
    ("firefight", {"attacker": "30 rifle", "defender": "20 rifle"}),
    ("breach", {"mines": "4", "with": "2 flails"}),
    ("breach", {"mines": "40", "with": "20 flails"}),
]


def in_python(command: str, facts: dict[str, str]) -> object:
    verb, name = command.split()[0], command.split()[-1]
    facts = dict(facts)
    if verb == "table":
        return tables(RULES)
    if verb == "matrix":
        return matrix(read(facts, Matrix), RULES)
    if verb == "fit":
        return fit(read(facts, Fit), RULES)
    vary = facts.pop("vary", None)
    question = read(facts, QUESTIONS[name])
    if vary:
        return compare(question, RULES, vary=vary)
    return (roll if verb == "roll" else odds)(question, RULES)


def arguments(command: str, facts: dict[str, str]) -> list[str]:
    bare = getattr(QUESTIONS.get(command), "positional", ())
    words = [v if k in bare else f"--{k.replace('_', '-')}={v}" for k, v in facts.items()]
    return [*command.split(), *words, "--rules", "napnuts"]


def over_http(address: str, command: str, facts: dict[str, str], *rules: str) -> None:
    query = urlencode(facts | {"rules": rules}, doseq=True)
    url = f"{address}/api/{command.replace(' ', '/')}?{query}"
    try:
        build_opener(ProxyHandler({})).open(url).close()
    except HTTPError as error:
        raise RuntimeError(error.read().decode()) from None


def seconds(work: Callable[..., object], *given: object) -> float:
    start = time.perf_counter()
    work(*given)
    return time.perf_counter() - start


def questions(address: str) -> None:
    print(f"{'Milliseconds':76}{'Python':>8}{'Command':>9}{'HTTP':>8}")
    for command, facts in CASES:
        in_python(command, facts)
        over_http(address, command, facts, "standard", "napnuts")  # The same work by another name.
        times = (
            seconds(in_python, command, facts),
            median_run(*ENFILADE, *arguments(command, facts), times=3).seconds,
            seconds(over_http, address, command, facts, "napnuts"),
        )
        line = " ".join(arguments(command, facts)[:-2])
        print(f"{line:76}" + "{:8.1f}{:9.0f}{:8.1f}".format(*(1000 * each for each in times)))


def files(folder: Path) -> None:
    print(f"\n{'Commands that read or write files':76}{'Seconds':>8}")
    lines = [f"sheet --out {folder}/sheet.html --force"]
    for vehicles in (30, 300):
        entries = (f'[vehicles."Tank {n}"]\ngun = "75mm"\narm.front = 3\n' for n in range(vehicles))
        (folder / f"{vehicles}.toml").write_text("".join(entries), encoding="utf-8")
        lines.append(f"matrix --rules {folder}/{vehicles}.toml")
    for scenario in ("tutorial", "generated:77"):
        lines += [
            f"check {scenario}",
            f"map {scenario} --out {folder}/map.svg --force",
            f"pack {scenario} --out {folder}/pack --force",
            f"play {scenario} --seed 5 --save {folder}/game.json --force",
            f"replay {folder}/game.json",
            f"playtest {scenario} --games 100 --seed 5",
        ]
    for line in lines:
        taken = median_run(*ENFILADE, *line.split(), times=1).seconds
        print(f"{line.replace(f'{folder}/', ''):76}{taken:8.2f}")


def main() -> None:
    with tempfile.TemporaryDirectory() as folder:
        serve = [*ENFILADE, "serve", "--port", "0", "--no-browser", "--data", folder]
        with subprocess.Popen(serve, stdout=subprocess.PIPE, text=True) as server:
            try:
                questions(re.findall(r"http://[\d.:]+", server.stdout.readline())[0])
            finally:
                server.terminate()
        files(Path(folder))


if __name__ == "__main__":
    main()
