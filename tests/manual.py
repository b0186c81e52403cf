"""The README and the docs, taken apart into their code blocks, links and anchors."""

import re
from collections import Counter
from pathlib import Path
from typing import NamedTuple

ROOT = Path(__file__).resolve().parents[1]
PAGES = [ROOT / "README.md", ROOT / "README.zh.md", *sorted((ROOT / "docs").rglob("*.md"))]

_FENCED = re.compile(r"^( *)```(\S*)[^\n]*\n(.*?)^\1```$", re.MULTILINE | re.DOTALL)


class Block(NamedTuple):
    language: str
    code: str
    line: int
    # The prose from the heading above it down to the block.
    lead: str


def blocks_of(page):
    text = page.read_text()
    return [
        Block(
            found[2],
            re.sub(f"(?m)^{found[1]}", "", found[3]),
            text.count("\n", 0, found.start()) + 1,
            re.split(r"(?m)^#+ ", _FENCED.sub("", text[: found.start()]))[-1],
        )
        for found in _FENCED.finditer(text)
    ]


def prose_of(page):
    return _FENCED.sub("", page.read_text())


def links_of(page):
    prose = re.sub(r"`[^`\n]*`", "code", prose_of(page))
    found = re.findall(r'\]\(([^)\s]+)[^)]*\)|^\[[^\]]+\]: (\S+)|(?:src|href)="([^"]+)"', prose, re.MULTILINE)
    return ["".join(spellings) for spellings in found]


def anchors_of(page):
    """As GitHub makes them from headings."""
    seen, anchors = Counter(), set()
    for heading in re.findall(r"(?m)^#+ (.*)$", prose_of(page)):
        words = re.sub(r"\[([^\]]*)\]\([^)]*\)", r"\1", heading).strip().lower()
        anchor = re.sub(r"[^\w\- ]", "", words).replace(" ", "-")
        anchors.add(f"{anchor}-{seen[anchor]}" if seen[anchor] else anchor)
        seen[anchor] += 1
    return anchors
