"""Pairs the sentences of translated manuals and programs. Of these the embedded model has seen only LibreOffice's help.

Usage: prepare_trust.py ROOT OUT, where Debian's libreoffice-help-{en-us,de,fr}, debian-reference-{en,de},
developers-reference{,-de,-fr}, gimp-help-{en,de}, git, postgresql-15 and wesnoth-1.16-httt are unpacked in ROOT.
Writes OUT/NAME.xx.tsv: English, a tab, and the other language.
"""

import gettext
import html
import re
import sys
from collections.abc import Iterable
from pathlib import Path


def paragraphs(page: Path) -> list[str]:
    found = re.findall(r"<(p|h[1-6])\b[^>]*>(.*?)</\1>", page.read_text(), re.DOTALL)
    return [" ".join(html.unescape(re.sub(r"<[^>]*>", "", text)).split()) for _, text in found]


def write_pairs(pages: Iterable[tuple[Path, Path]], out: Path) -> None:
    pairs: dict[str, str] = {}
    for english_page, other_page in pages:
        english, other = paragraphs(english_page), paragraphs(other_page)
        if len(english) != len(other):
            continue
        for left, right in zip(english, other, strict=True):
            sentences = [re.split(r"(?<=[a-z)]{3}[.?!]) (?=[A-ZÄÖÜÉ])", side) for side in (left, right)]
            if len(sentences[0]) == len(sentences[1]):
                pairs.update((a, b) for a, b in zip(*sentences, strict=True) if a != b and 12 <= len(a) <= 300)
    out.write_text("".join(f"{english}\t{other}\n" for english, other in pairs.items()))


def write_messages(catalogue: Path, out: Path) -> None:
    with catalogue.open("rb") as file:
        messages = vars(gettext.GNUTranslations(file))["_catalog"]
    pairs = [(" ".join(a.split()), " ".join(b.split())) for a, b in messages.items() if isinstance(a, str)]
    prose = [(a, b) for a, b in pairs if 4 <= len(a.split()) <= 50 and not re.search(r"[%_\x04<=]|--|^-", a + b)]
    out.write_text("".join(f"{english}\t{other}\n" for english, other in prose))


def main(root: Path, out: Path) -> None:
    office = root / "usr/share/libreoffice/help"
    names = [page.relative_to(office / "en-US") for page in sorted(office.glob("en-US/text/s[wi]*/**/*.html"))]
    for language in ("de", "fr"):
        write_pairs(((office / "en-US" / n, office / language / n) for n in names), out / f"office.{language}.tsv")
        for name in ("git", "postgres-15"):
            write_messages(root / f"usr/share/locale/{language}/LC_MESSAGES/{name}.mo", out / f"{name}.{language}.tsv")
        rules = sorted(root.glob("usr/share/developers-reference/*.html"))
        pages = ((page, page.parent / language / page.name) for page in rules if page.stem != "developers-reference")
        write_pairs(pages, out / f"rules.{language}.tsv")
    gimp = root / "usr/share/gimp/2.0/help"
    write_pairs(((page, gimp / "de" / page.name) for page in sorted(gimp.glob("en/gimp-*.html"))), out / "gimp.de.tsv")
    write_messages(root / "usr/share/games/wesnoth/1.16/locale/de/LC_MESSAGES/wesnoth-httt.mo", out / "story.de.tsv")
    chapters = sorted(root.glob("usr/share/debian-reference/ch*.en.html"))
    write_pairs(((c, c.with_name(c.name.replace(".en.", ".de."))) for c in chapters), out / "debian.de.tsv")


if __name__ == "__main__":
    main(Path(sys.argv[1]), Path(sys.argv[2]))
