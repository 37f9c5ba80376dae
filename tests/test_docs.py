"""The manual's examples are run as they stand, and its links are followed."""

import doctest
import re
from pathlib import Path

import pytest
from support import text

from enfilade.rulebook import RuleText
from enfilade.rulesets import load_rules

ROOT = Path(__file__).parent.parent
PAGES = {path.name: path for path in (ROOT / "README.md", *sorted(ROOT.glob("docs/*.md")))}


def read(page):
    return PAGES[page].read_text(encoding="utf-8")


def pages_with(mark):
    return [page for page in PAGES if mark in read(page)]


@pytest.mark.parametrize("page", pages_with("```console"))
def test_commands_print_what_is_shown(page, folder):
    for name, content in re.findall(r'```toml title="(.+?)"\n(.*?)```', read(page), re.DOTALL):
        (folder / name).write_text(content, encoding="utf-8")
        text("odds smoke --rules", name)
    for block in re.findall(r"```console\n(.*?)```", read(page), re.DOTALL):
        for example in re.split(r"^\$ (?:enfilade|python run.py) ", block, flags=re.MULTILINE)[1:]:
            line, _, shown = example.partition("\n")
            printed = text(line)
            flags = doctest.ELLIPSIS | doctest.DONT_ACCEPT_BLANKLINE
            assert doctest.OutputChecker().check_output(f"{shown.strip()}\n", printed, flags), (
                printed
            )


@pytest.mark.parametrize("page", pages_with("```pycon"))
def test_python_examples_give_what_is_shown(page, folder):
    results = doctest.testfile(str(PAGES[page]), module_relative=False, encoding="utf-8")
    assert (results.failed, bool(results.attempted)) == (0, True)


@pytest.mark.parametrize(
    "page", [*PAGES.values(), ROOT / "CHANGELOG.md"], ids=lambda page: page.name
)
def test_links_lead_somewhere(page):
    links = re.findall(r"\]\((?!http)([^)#]*)#?([^)]*)\)", page.read_text(encoding="utf-8"))
    for target, heading in links:
        path = page.parent / (target or page.name)
        assert path.exists(), target
        if heading:
            headings = re.findall(r"^#+ (.*)", path.read_text(encoding="utf-8"), re.MULTILINE)
            assert heading in [
                re.sub(r"[^\w -]", "", h).lower().replace(" ", "-") for h in headings
            ]


def test_the_readme_lists_every_page():
    assert [page for page in PAGES if f"(docs/{page})" not in read("README.md")] == ["README.md"]


def test_every_picture_is_shown():
    assert [path for path in ROOT.glob("docs/images/*") if not pages_with(path.name)] == []


def test_each_rule_of_the_articles_has_a_command_that_runs_and_a_test_that_exists(folder):
    tests = "".join(path.read_text(encoding="utf-8") for path in ROOT.glob("tests/*/test_*.py"))
    rows = re.findall(r"^\| .+ \| `(.+)` \| `(.+)` \|$", read("articles.md"), re.MULTILINE)
    assert len(rows) == read("articles.md").count("` |\n") > 80
    assert [test for _, test in rows if f"def test_{test}(" not in tests] == []
    for command in {command for command, _ in rows}:
        assert text(command, *["--force"] * ("--play" in command), input="quit\n")


def test_the_changelog_gives_real_settings_for_the_old_readings():
    changes = (ROOT / "CHANGELOG.md").read_text(encoding="utf-8")
    lines = re.findall(r"`(\w+\.[\w.-]+ = [^`]+)`", changes)
    standard = {setting.name: setting.value for setting in load_rules().values.values()}
    for line in lines:
        key = line.partition(" = ")[0]
        rules = load_rules(RuleText("old", line))
        assert {each.name: each.value for each in rules.values.values()}[key] != standard.get(key)
    assert len(lines) > 30
