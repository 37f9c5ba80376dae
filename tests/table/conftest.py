import pytest

from enfilade.rulesets import load_rules
from enfilade.table.layout import Feature, Layout
from enfilade.table.table import Table


@pytest.fixture(scope="session")
def lay():
    """Lays a 48 inch table. Each feature is a kind with points, or with the sides of a box."""
    standard = load_rules().settings.terrain

    def feature(number, kind, shape, more=None):
        if not isinstance(shape[0], tuple):
            west, north, east, south = shape
            shape = ((west, north), (east, north), (east, south), (west, south))
        return Feature(number, kind, tuple(shape), **more or {})

    def table(*specs, terrain=standard):
        features = tuple(feature(number, *spec) for number, spec in enumerate(specs, 1))
        return Table(Layout(48, 48, features), terrain)

    return table
