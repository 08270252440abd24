"""What two audits have in common, and how their rates differ."""

from dataclasses import dataclass

from feedveil.results import CLASSES
from feedveil_server.audits.intervals import Estimate, difference
from feedveil_server.audits.store import Audit
from feedveil_server.dashboard.summary import Summary


@dataclass
class Comparison:
    # Posts that both scored, by the first audit's label and the second's.
    shared: dict[tuple[str, str], int]
    differences: dict[str, Estimate]

    @property
    def shared_total(self) -> int:
        return sum(self.shared.values())

    @property
    def agreed(self) -> int:
        return sum(self.shared[label, label] for label in CLASSES)


def compare(audit: Audit, first: Summary, second: Summary) -> Comparison:
    """`audit` is the first, with the second attached."""

    def count_shared(ours: str, theirs: str) -> int:
        # Walks the side with fewer posts, and looks each up in the other.
        sides = sorted([(first.total[ours], "main", ours), (second.total[theirs], "other", theirs)])
        (_, few, few_label), (_, many, many_label) = sides
        query = f"""
            SELECT count(*) FROM {few}.posts AS few CROSS JOIN {many}.posts AS many INDEXED BY by_label
            ON few.key = many.key WHERE few.label = ? AND many.label = ?
        """
        return int(audit.db.execute(query, [few_label, many_label]).fetchone()[0])

    shared = {(ours, theirs): count_shared(ours, theirs) for ours in CLASSES for theirs in CLASSES}
    rates = {name: (first.total.rate(name), second.total.rate(name)) for name in ("hate", "offensive", "flagged")}
    return Comparison(shared, {name: difference(one, two) for name, (one, two) in rates.items() if one and two})
