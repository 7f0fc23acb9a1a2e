"""Results as text."""

from typing import List, Optional

from .results import Row, Target

HEADING = f"{'':30}{'median':>12}{'spread':>10}{'least':>12}{'added':>12}"


def format_number(value: Optional[float]) -> str:
    if value is None:
        return "-"
    decimals = 0 if abs(value) >= 100 else 1 if abs(value) >= 2 or value == 0 else 3
    return f"{value:,.{decimals}f}"


def format_row(row: Row) -> str:
    lines = [f"{row.title} ({row.unit})"]
    for label, figure in row.figures.items():
        added = None if label == "bare" else row.added(label)
        lines.append(f"  {label:28}{format_number(figure.median):>12}"
                     f"{'±' + format_number(figure.spread):>10}"
                     f"{format_number(figure.least):>12}{format_number(added):>12}")
    return "\n".join(lines)


def format_targets(targets: List[Target]) -> str:
    return "\n".join(
        f"{target.level:5}{target.verdict:13}{target.text}: {format_number(target.value)} "
        f"{target.unit}, limit {format_number(target.limit)}" for target in targets)
