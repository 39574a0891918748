"""The built manual has a section for each filter, and no broken link: manual.py FOLDER TOP."""

import re
import sys
from pathlib import Path
from urllib.parse import unquote

folder, top = map(Path, sys.argv[1:])
pages = {page.resolve(): page.read_text() for page in folder.rglob("*.html")}
assert len(pages) == 1 + len(list(top.glob("docs/**/*.md")))


def leads_somewhere(page, link):
    path, _, anchor = unquote(link).partition("#")
    target = (page.parent / path).resolve() if path else page
    return f' id="{anchor}"' in pages.get(target, "") if anchor else target.is_file()


links = [
    (page, link)
    for page, text in pages.items()
    for link in re.findall(r'<(?:a href|img src)="([^":]*)"', text)
]
assert any(link.endswith(".png") for _, link in links)
filters = re.findall(r"\bX\((\w+)\)", (top / "filters/filters.c").read_text())
assert "depth_of_field" in filters
links += [(folder / "docs/help", f"filters.html#{name.replace('_', '-')}") for name in filters]
broken = [f"{page.name}: {link}" for page, link in links if not leads_somewhere(page, link)]
assert not broken, broken
