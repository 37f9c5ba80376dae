"""Jinja, set up for the pages that are written to files. Players' text is always escaped."""

from jinja2 import Environment, PackageLoader, StrictUndefined

from enfilade.inputs.words import percent, sentence
from enfilade.reports.sheets.html import table_html


def templates_in(package: str) -> Environment:
    templates = Environment(
        loader=PackageLoader(package, "."),
        autoescape=True,
        undefined=StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
        keep_trailing_newline=True,
    )
    templates.filters.update(table=table_html, percent=percent, sentence=sentence)
    return templates
