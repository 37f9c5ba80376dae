"""What a search for balance found, in words and as a table."""

from collections.abc import Iterator

from enfilade.inputs.words import number_of, percent, sentence
from enfilade.playtest import BalanceFindings
from enfilade.questions.playtest.tables import between
from enfilade.questions.report import Column, DataTable

_STOPPED = {
    "settled": "It stopped when no other value could be nearer to even.",
    "precision": "It stopped when one was even, to the precision asked for.",
    "games": "More games might favour a value near this one.",
    "interrupted": "Stopped early.",
}


def searched(found: BalanceFindings) -> str:
    values = number_of(len(found.played_at), "value")
    return (
        f"That is at the most even value, in a search of {number_of(found.played, 'game')} at "
        f"{values}. {_STOPPED[found.stopped_by]}"
    )


def advice(found: BalanceFindings) -> Iterator[str]:
    lever, nearest, lead = found.lever, found.nearest, found.base.lead
    given = "as given" if nearest == lever.given else f"and not {lever.words(lever.given)}"
    yield (
        f"Of the values tried, the most even has {lever.words(nearest)}, {given}. The attacker "
        f"then takes {percent(lead.value)} of the wins ({between(lead, percent)})."
    )
    if found.is_over and lead.excludes(0.5):
        ahead = "attacker" if lead.value > 0.5 else "defender"
        last = lever.values[0 if ahead == lever.favours else -1]
        if nearest == last:
            why = "this goes no further. Change something else as well"
        elif found.stopped_by == "games":
            why = "the search was not finished. Give it more games"
        else:
            why = "the steps are too coarse. Change something else as well"
        yield f"The {ahead} still has the advantage there, and {why}."


def label(found: BalanceFindings, value: int) -> str:
    return sentence(found.lever.words(value)) + " (as given)" * (value == found.lever.given)


def values_tried(found: BalanceFindings) -> DataTable:
    rows = [
        (label(found, value), tally.games, lead.value, lead.value, between(lead, percent))
        for value, tally in found.played_at.items()
        for lead in [tally.lead]
    ]
    columns = [Column("With"), Column("Games", "number"), Column("", "bar")]
    columns += [Column("Attacker’s share", "chance"), Column("95% interval", "number")]
    return DataTable("The values tried", columns, rows)
