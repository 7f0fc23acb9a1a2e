"""The headline rows as an SVG: a panel of bars for each, on its own linear scale."""

from html import escape
from typing import List

from .contenders import COMMAND, INTEL, KHRONOS, MUTEX
from .results import Results, Row
from .table import format_number

TITLES = ("checked call", "create + release", "launch", "frame", "retain + release")
BARS = {COMMAND: "cltrack, with stacks", INTEL: INTEL, MUTEX: MUTEX, KHRONOS: KHRONOS}
PANEL_WIDTH, PANEL_HEIGHT, TOP = 420, 130, 60
LABEL_WIDTH, BAR_WIDTH, BAR_PITCH = 145, 205, 22


def _text(x: float, y: float, words: str, attributes: str = "") -> str:
    return f'<text x="{x:.0f}" y="{y:.0f}" {attributes}>{escape(words)}</text>'


def _panel(row: Row, left: int, top: int) -> List[str]:
    added = {label: row.added(label) or 0.0 for label in BARS if label in row.figures}
    scale = BAR_WIDTH / max(1.0, *added.values())
    parts = [_text(left, top, row.title, 'font-weight="bold"')]
    for index, (label, value) in enumerate(added.items()):
        x, y = left + LABEL_WIDTH, top + 10 + index * BAR_PITCH
        width = max(1.0, value * scale)
        colour = "#0969da" if label == COMMAND else "#afb8c1"
        parts += [
            _text(x - 8, y + 13, BARS[label], 'text-anchor="end"'),
            f'<rect x="{x}" y="{y}" width="{width:.1f}" height="16" fill="{colour}"/>',
            _text(x + width + 6, y + 13, format_number(value)),
        ]
    return parts


def render(results: Results) -> str:
    rows = [row for title in TITLES for row in results.rows if row.title == title]
    rows += [row for row in results.rows if row.title.startswith("launch on ")][-1:]
    width, height = 2 * PANEL_WIDTH + 20, TOP + (len(rows) + 1) // 2 * PANEL_HEIGHT - 15
    heading = "Nanoseconds added to a round, on a do-nothing driver. Less is better."
    parts = [
        f'<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 {width} {height}" width="{width}" '
        'role="img" font-family="sans-serif" font-size="13" fill="#1f2328">',
        f"<title>{heading}</title>",
        '<rect width="100%" height="100%" fill="#fff"/>',
        _text(20, 26, heading, 'font-size="15"'),
    ]
    for index, row in enumerate(rows):
        parts += _panel(row, 20 + index % 2 * PANEL_WIDTH, TOP + index // 2 * PANEL_HEIGHT)
    return "\n".join([*parts, "</svg>", ""])
