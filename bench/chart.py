"""Draws the "Lead" columns of Markdown tables as SVG."""

import math
import re
from html import escape

ROW, LEVEL, DECADE, WIDTH = 16, 380, 170, 840


def leads(section: str) -> list[tuple[str, float]]:
    """The rows of a section's first table that have a lead."""
    table = re.search(r"(^\|.*\n)+", section, re.MULTILINE)
    rows = [line.strip("|").split("|") for line in table.group().splitlines()] if table else [[]]
    heads = [head.strip() for head in rows[0]]
    if "Lead" not in heads:
        return []
    cells = [(row[0].strip(), row[heads.index("Lead")].strip(" *×")) for row in rows[2:]]
    return [(name, float(lead)) for name, lead in cells if lead]


def bar(y: int, name: str, lead: float) -> str:
    end = LEVEL + DECADE * math.log10(lead)
    colour = "#2a7ab0" if lead >= 1 else "#c8502d"
    return (
        f'<text x="{LEVEL - 40}" y="{y}" text-anchor="end">{escape(name)}</text>'
        f'<path d="M{LEVEL} {y - 9}H{end:.0f}v11H{LEVEL}z" fill="{colour}"/>'
        f'<text x="{max(end, LEVEL) + 5:.0f}" y="{y}">{lead:g}×</text>'
    )


def draw(page: str) -> str:
    parts = [f'<text x="10" y="{ROW}">How many times faster than the peer (log scale)</text>']
    y = ROW
    for section in re.split(r"\n#+ ", page)[1:]:
        for index, (name, lead) in enumerate(leads(section)):
            if index == 0:
                y += 2 * ROW
                title = escape(section.splitlines()[0])
                parts.append(f'<text x="10" y="{y}" font-weight="bold">{title}</text>')
            y += ROW
            parts.append(bar(y, name, lead))
    return (
        f'<svg xmlns="http://www.w3.org/2000/svg" width="{WIDTH}" height="{y + ROW}" '
        'font-family="sans-serif" font-size="11">\n'
        '<rect width="100%" height="100%" fill="white"/>\n' + "\n".join(parts) + "\n</svg>\n"
    )
