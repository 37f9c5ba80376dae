"""The build's own guards, and what it wrote."""

import hashlib
import re
import sys

import pytest

from enfilade.inputs.errors import InputError
from enfilade.web.edition.builder import packages
from enfilade.web.edition.builder.folder import build_site, write_site


def names_in(folder):
    return {path.relative_to(folder).as_posix() for path in folder.rglob("*") if path.is_file()}


def test_a_new_build_replaces_the_last_and_leaves_the_clubs_own_files(tmp_path):
    write_site(tmp_path, {"/worker.js": b"1", "/engine-1/a.bin": b"1"})
    (tmp_path / "CNAME").write_text("ours", encoding="utf-8")
    write_site(tmp_path, {"/worker.js": b"2", "/engine-2/a.bin": b"2"})
    assert names_in(tmp_path) == {"CNAME", "enfilade-files.txt", "engine-2/a.bin", "worker.js"}
    assert not (tmp_path / "engine-1").exists()


def test_a_folder_of_other_files_is_refused_before_anything_is_fetched(tmp_path):
    (tmp_path / "index.html").write_text("ours", encoding="utf-8")
    with pytest.raises(InputError, match="holds other files"):
        build_site(tmp_path, tmp_path / "cache")
    assert names_in(tmp_path) == {"index.html"}


def test_with_no_node_the_build_says_what_to_install(tmp_path, monkeypatch):
    monkeypatch.setenv("PATH", str(tmp_path))
    with pytest.raises(InputError, match=r"Install Node\.js"):
        build_site(tmp_path / "site", tmp_path / "cache")


def test_a_package_is_taken_only_if_it_has_its_hash_and_is_then_kept(tmp_path):
    def fetched(content):
        client = [sys.executable, "-c", f"open('a.tgz', 'x').write({content!r})"]
        return packages._fetched("it", client, [hashlib.sha256(b"right").hexdigest()], tmp_path)

    with pytest.raises(InputError, match="does not match its pinned hash"):
        fetched("wrong")
    assert fetched("right") == fetched("wrong") == [b"right"]


@pytest.mark.edition
def test_the_site_has_the_licence_of_all_that_it_ships(built_site):
    text = (built_site / "licences.txt").read_text(encoding="utf-8")
    pinned = re.findall(r"^([\w-]+)==(\S+)", packages.REQUIREMENTS.read_text("utf-8"), re.MULTILINE)
    parts = [f"{name.replace('-', '_')}-{version}:" for name, version in pinned]
    assert [
        each for each in (*parts, "Mozilla Public", "Python Software") if each not in text
    ] == []
    assert "Pierre Curto" in text
    assert "<copyright holders>" not in text
