"""The two kinds of report that are headed by settings' keys, with words in their place."""

from msgspec.structs import replace

from enfilade.inputs.names import match
from enfilade.questions.lab.comparison import Comparison
from enfilade.questions.reference.listings import KEYS_NOTE
from enfilade.questions.report import Report
from enfilade.rulesets import Rules
from enfilade.web.frame.wording import label_of, setting_label


def key_label(key: str, rules: Rules) -> str:
    """A fact or a setting, as it was typed, in words: "Minefield dice"."""
    keys = {setting.name: setting.key for setting in rules.values.values()}
    found = match(key, keys) if "." in key else None
    label = setting_label(keys[found]) if found else label_of(key.replace(".", " "))
    return label.replace(":", "")


def change_label(changes: str, rules: Rules) -> str:
    """Rule sets and changes, such as "balagan + minefield.dice=5"."""
    parts = (change.partition("=") for change in changes.split(" + "))
    return " + ".join(
        f"{key_label(key.strip(), rules)} {value.strip()}" if equals else key
        for key, equals, value in parts
    )


def comparison(found: Comparison, rules: Rules) -> Report:
    rows = [
        [replace(case, label=change_label(case.label, rules)) for case in row] for row in found.rows
    ]
    return Comparison(rows, found.swept and key_label(found.swept, rules), equals=" ").report()


def listing(report: Report) -> Report:
    tables = [
        replace(table, columns=[replace(c, heading=label_of(c.heading)) for c in table.columns])
        for table in report.tables
    ]
    return replace(
        report, tables=tables, notes=[note for note in report.notes if note != KEYS_NOTE]
    )
