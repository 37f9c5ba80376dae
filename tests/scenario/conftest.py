from pathlib import Path

import pytest


@pytest.fixture
def sample():
    return Path(__file__).with_name("format-1.toml")


@pytest.fixture
def edited(sample, tmp_path):
    """Writes the sample with some of its text replaced, and gives the path."""

    def write(*changes):
        text = sample.read_text(encoding="utf-8")
        for old, new in zip(changes[::2], changes[1::2], strict=True):
            assert old in text
            text = text.replace(old, new, 1)
        path = tmp_path / "mine.toml"
        path.write_text(text, encoding="utf-8")
        return path

    return write
