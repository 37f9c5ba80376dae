"""What a page must keep to, if it is to work in the browser edition. No browser is needed."""

import posixpath
import re
from html.parser import HTMLParser
from pathlib import Path
from urllib.parse import urlsplit

import pytest
from starlette.routing import Route

from enfilade import web
from enfilade.web.backup.parts import PARTS
from enfilade.web.edition.builder.pages import stand_in, static_files
from enfilade.web.edition.device.rooting import rooted

WEB = Path(web.__file__).parent
NOT_ADDRESSES = ("id", "for", "data-draft")


class Tags(HTMLParser):
    def __init__(self, html):
        super().__init__()
        self.found = []
        self.feed(html)

    def handle_starttag(self, tag, attrs):
        self.found.append((tag, dict(attrs)))


def sources(pattern):
    paths = (path for path in WEB.rglob(pattern) if "edition" not in path.relative_to(WEB).parts)
    return {path: path.read_text(encoding="utf-8") for path in paths}


@pytest.fixture(scope="module")
def pages(client):
    """Each page that links lead to, with a game's among them."""
    for opponent in ("scripted", "one-device"):
        client.post("/api/games", json={"scenario": "tutorial", "opponent": opponent})
    paths, found = ["/"], {}
    for path in paths:
        response = client.get(path)
        found[path] = response.text if "html" in response.headers["content-type"] else ""
        links = (
            urlsplit(each.get("href", "")) for tag, each in Tags(found[path]).found if tag == "a"
        )
        inside = (link.path for link in links if link.path.startswith("/") and not link.netloc)
        paths += {each for each in inside if not each.startswith("/api/")} - set(paths)
    return found


def test_links_lead_to_every_page_so_that_the_build_finds_it(pages, client):
    routes = (each for each in client.app.routes if isinstance(each, Route))
    paths = (each.path for each in routes if "GET" in (each.methods or ()))
    fixed = {path for path in paths if not re.search(r"^/api/|[{.]", path)}
    assert fixed - pages.keys() == set()


def test_every_address_in_a_page_moves_to_the_sites_folder(pages):
    for path, page in pages.items():
        for tag, attributes in Tags(rooted(page, "/club")).found:
            values = (
                value or "" for name, value in attributes.items() if name not in NOT_ADDRESSES
            )
            assert [each for each in values if re.match("/(?!club/)[a-z]", each)] == [], path
            assert tag != "script" or "src" in attributes, path


def test_a_stand_in_has_its_form_and_no_answer(pages):
    for path, page in pages.items():
        if "data-answers" in page:
            tags = Tags(stand_in(page)).found
            assert any("data-answers" in attributes for _, attributes in tags), path
            assert not any("chance" in each.get("class", "") for _, each in tags), path
            scripts = [each["src"] for tag, each in tags if tag == "script"]
            assert scripts == ["/static/edition/stand-in.js"], path


def test_scripts_locate_any_page_that_they_name():
    named = (
        r"""(location\.(assign|replace)\(|href\s*[:=]\s*|(reach|replyTo|fetch|persist\w*|show)\()"""
    )
    unlocated = rf"""{named}(addressOf\()?["`]/(?!api/)|location\.\w+\(\w+\.(address|page)\)"""
    assert [path.name for path, text in sources("*.js").items() if re.search(unlocated, text)] == []
    assert [path.name for path, text in sources("*.css").items() if "url(/" in text] == []


def test_no_script_imports_from_the_hosts_root():
    scripts = {path: text for path, text in static_files().items() if path.endswith(".js")}
    assert b'"./../page.js"' in scripts["/static/games/lobby.js"]
    assert [path for path, text in scripts.items() if re.search(rb"""["'`]/static/""", text)] == []


def test_every_name_that_a_script_imports_is_exported():
    scripts = {path: text.decode() for path, text in static_files().items() if path.endswith(".js")}
    missing = []
    for path, text in scripts.items():
        for names, module in re.findall(r'^import (?:\{(.*)\} from |.* from )?"(.*)"', text, re.M):
            source = scripts[posixpath.normpath(f"{path}/../{module}")]
            exports = " ".join(re.findall(r"^export .*", source, re.M))
            wanted = re.findall(r"(\w+)(?: as \w+)?", names)
            missing += [(path, name) for name in wanted if not re.search(rf"\b{name}\b", exports)]
    assert missing == []


def test_every_database_is_backed_up():
    text = "".join(sources("*.py").values())
    assert set(re.findall(r'"(\w+)\.sqlite"', text)) == PARTS.keys()


def test_a_players_text_is_never_taken_for_an_address():
    page = '<a href="/x" title=" href=&#34;/y">see href="/z"</a><a href="//host/"><a href="#a">'
    assert rooted(page, "/a&b") == page.replace('"/x"', '"/a&amp;b/x"')
