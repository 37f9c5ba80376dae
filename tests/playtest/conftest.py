from pathlib import Path

import pytest


@pytest.fixture(scope="session")
def mill():
    """A small scenario, with mines and a hidden garrison, whose games take a few milliseconds."""
    return Path(__file__).with_name("mill.toml")
