"""What a run has measured, and its JSON form."""

import statistics
from dataclasses import asdict, dataclass, field
from typing import Any, Dict, List, Optional


@dataclass
class Figure:
    """The samples of one contender at one task."""

    samples: List[float] = field(default_factory=list)

    @property
    def least(self) -> float:
        return min(self.samples)

    @property
    def median(self) -> float:
        return statistics.median(self.samples)

    @property
    def spread(self) -> float:
        """Half the distance between the quartiles."""
        if len(self.samples) < 2:
            return 0.0
        lower, _, upper = statistics.quantiles(self.samples, method="inclusive")
        return (upper - lower) / 2


@dataclass
class Row:
    """Contenders that took turns at one task."""

    title: str
    unit: str
    figures: Dict[str, Figure]

    def __getitem__(self, label: str) -> Figure:
        return self.figures[label]

    def added(self, label: str) -> Optional[float]:
        """The median of `label` less that of "bare"; None if either did not run."""
        if label not in self.figures or "bare" not in self.figures:
            return None
        return self[label].median - self["bare"].median


@dataclass
class Target:
    """A figure that must, or should, stay at or below a limit. None means not measured."""

    level: str
    text: str
    value: Optional[float]
    limit: Optional[float]
    unit: str

    @property
    def verdict(self) -> str:
        if self.value is None or self.limit is None:
            return "not measured"
        return "met" if self.value <= self.limit else "missed"


@dataclass
class Results:
    setup: Dict[str, str] = field(default_factory=dict)
    rows: List[Row] = field(default_factory=list)
    targets: List[Target] = field(default_factory=list)

    def to_json(self) -> Dict[str, Any]:
        return {
            "format": "cltrack-bench",
            "version": 1,
            "setup": self.setup,
            "rows": [_row_to_json(row) for row in self.rows],
            "targets": [{**asdict(target), "verdict": target.verdict} for target in self.targets],
        }

    @staticmethod
    def from_json(data: Dict[str, Any]) -> "Results":
        results = Results(data["setup"])
        for row in data["rows"]:
            figures = {label: Figure(each["samples"]) for label, each in row["figures"].items()}
            results.rows.append(Row(row["title"], row["unit"], figures))
        for each in data["targets"]:
            results.targets.append(
                Target(each["level"], each["text"], each["value"], each["limit"], each["unit"]))
        return results


def _row_to_json(row: Row) -> Dict[str, Any]:
    figures = {
        label: {"median": figure.median, "spread": figure.spread, "least": figure.least,
                "added": row.added(label), "samples": figure.samples}
        for label, figure in row.figures.items()
    }
    return {"title": row.title, "unit": row.unit, "figures": figures}
