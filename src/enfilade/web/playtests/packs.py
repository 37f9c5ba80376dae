"""A scenario's pack as one download."""

import io
from zipfile import ZIP_DEFLATED, ZipFile

from enfilade.inputs.errors import found_in
from enfilade.web.core.choice import Choice


def zipped_pack(name: str, text: str, choice: Choice) -> bytes:
    """Of the scenario in `text`, or with none, the shipped or generated one of this name."""
    from enfilade.reports.pack import READERS, brief
    from enfilade.scenario import load_scenario
    from enfilade.scenario.reading import read_scenario

    if text:
        with found_in(name):
            scenario = read_scenario(name, text.removeprefix("\ufeff"), choice.rules)
    else:
        scenario = load_scenario(name, choice.rules, files=False)
    archive = io.BytesIO()
    with ZipFile(archive, "w", ZIP_DEFLATED) as pack:
        for reader in READERS:
            pack.writestr(f"{reader}.html", brief(scenario, choice.rules, reader))
    return archive.getvalue()
