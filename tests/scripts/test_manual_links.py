"""Each link of the README and the manual leads to a file, and to a heading in it."""

import re
import unittest
from pathlib import Path

ROOT = Path(__file__).resolve().parents[2]
README = ROOT / "README.md"
PAGES = sorted((ROOT / "docs").glob("*.md"))


def prose(page):
    return re.sub(r"```.*?```", "", page.read_text(encoding="utf-8"), flags=re.DOTALL)


def anchors(page):
    headings = re.findall(r"^#+ (.*)", prose(page), re.MULTILINE)
    return {re.sub(r"[^\w -]", "", heading.lower()).replace(" ", "-") for heading in headings}


def links(page):
    """The file and the anchor of each link that stays in the project."""
    for link in re.findall(r"\]\(([^):\s]+)\)", prose(page)):
        name, _, anchor = link.partition("#")
        yield (page.parent / name).resolve() if name else page, anchor


class Links(unittest.TestCase):
    def test_lead_to_a_file_and_a_heading(self):
        for page in README, *PAGES:
            for target, anchor in links(page):
                with self.subTest(page=page.name, target=target.name, anchor=anchor):
                    self.assertTrue(target.exists())
                    if anchor:
                        self.assertIn(anchor, anchors(target))

    def test_of_the_readme_reach_every_page(self):
        self.assertEqual(set(PAGES) - {target for target, _ in links(README)}, set())
