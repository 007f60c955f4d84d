"""What the reader's lines say: prose, and the labels, amounts and codes of forms, tables and receipts."""

import random
from collections.abc import Iterable
from pathlib import Path

import torch

from alphabet import ALPHABET, CLASS, SPACE, SUPERSCRIPTS, fold
from render import Lines, Typesetter, chance

LINE_WIDTH, CHARACTERS = 512, 88
DIGITS, CAPITALS = "0123456789", "ABCDEFGHIJKLMNOPQRSTUVWXYZ"


def _some(chars: str, most: int) -> str:
    return "".join(random.choices(chars, k=random.randint(1, most)))


def _oddity() -> str:
    """What prose has too little of: figures, codes, leaders, footnote marks, rare letters."""
    near = random.randrange(2, len(ALPHABET) - 20)
    return random.choice(
        [
            _some(DIGITS, 4) + random.choice(".,/-:– ") + _some(DIGITS, 4) + random.choice(["", "", " €", " %", "."]),
            _some(DIGITS, 5),
            f"{_some(DIGITS, 4)}/{_some(DIGITS, 3)}/{_some(CAPITALS, 3)}" + random.choice(["", "", ".", ",", ")"]),
            "(" + _some(CAPITALS, 2) + random.choice(["", "l.", "I", "J", ")"]),
            random.choice(["({})", "[{}]", "{})", "§ {}", "{}."]).format(_some(random.choice([DIGITS, "abcdefiv"]), 2)),
            _some(CAPITALS, 4) + random.choice("-/ _") + _some(DIGITS + CAPITALS, 7),
            random.choice(["({})", "{}"]).format(_some(SUPERSCRIPTS, 2)),
            random.choice(["„{}“", "‚{}‘", "‘{}’", "“{}”", "«{}»", "»{}«", "— {}", "• {}"]).format(
                _some(CAPITALS.lower(), 8)
            ),
            _some(ALPHABET[near : near + 20], 4),
            _some(ALPHABET[2:114] + ALPHABET[-41:], 3),
        ]
    )


def _amount() -> str:
    value = random.choice([0, 1, 1, 1, 1, 1]) * 10 ** random.uniform(-0.5, random.choice([2, 2, 3, 7]))
    written = f"{round(value, random.choice([0, 1, 2, 2])):,.{random.choice([2, 2, 2, 2, 0, 1, 3])}f}"
    written = written.translate(str.maketrans(",.", random.choice([",.", ",.", ",.", ".,", ".,", " ,"])))
    frames = "${}|$ {}|{} €|€{}|£{}|{}%|{} %|-{}|{}-|({})|{} EUR|{}*|@{}|{} A|{} B|x {}|+{}|{}¢|{} kg|{}g|{}ml"
    return random.choice(frames.split("|") + ["{}"] * 30).format(written)


def _value() -> str:
    """An amount, date, time, count, code or mark."""
    day, month, year = random.randint(1, 31), random.randint(1, 12), random.randint(1900, 2035)
    mark, two = random.choice("./-/."), random.choice(["02", "02", ""])
    if random.random() < 0.35:
        return _amount()
    return random.choice(
        [
            f"{day:{two}}{mark}{month:{two}}{mark}{random.choice([year, str(year)[2:]])}",
            f"{day % 24:{two}}:{year % 60:02}" + random.choice(["", f":{day + month:02}", " PM", " AM"]),
            _some(DIGITS, 2) + random.choice(["", "", "", " x", " X", "x", ".", "½", ")"]),
            _some(DIGITS + "00", 13),
            _some(DIGITS, 4),
            random.choice(["{}-{}", "({}) {}", "+{} {}", "{}/{}"]).format(_some(DIGITS, 4), _some(DIGITS, 8)),
            _some(CAPITALS, 3) + random.choice(["", "", "-", "/", " ", "#"]) + _some(DIGITS + "00", 8),
            random.choice(["({})", "#{}", "{}", "{}"]).format(_some(DIGITS, 6) + "-" + _some(CAPITALS + DIGITS, 3)),
            _some(CAPITALS, 4) + random.choice(["", "", ".", ":"]),
            random.choice("☐☐☐☐☒☒☑✓*#&=:-/@") * random.choice([1, 1, 1, 1, 1, 1, 2]),
            random.choice(["{}@{}.com", "www.{}{}.de"]).format(*(_some(CAPITALS.lower(), 7) for _ in range(2)))
            if random.random() < 0.3
            else random.choice("*-=.") * random.randint(2, 6),
        ]
    )


class Text:
    """Windows into one long stream of text."""

    def __init__(self, lines: Iterable[str]) -> None:
        stream = " ".join("".join(filter(CLASS.get, " ".join(lines))).split())
        self.classes = torch.tensor([CLASS[c] for c in stream], dtype=torch.int16)
        self.starts = (self.classes[: -CHARACTERS - 1] == SPACE).nonzero()[:, 0] + 1

    def sample(self, typesetter: Typesetter, count: int, kind: str = "book", width: int = LINE_WIDTH) -> Lines:
        """Narrow lines are cells and labels, which mostly end with a word."""
        starts = self.starts[torch.randint(len(self.starts), (count, 1))]
        classes = self.classes[starts + torch.arange(CHARACTERS)].long()
        lengths = torch.full((count,), CHARACTERS)
        if width < LINE_WIDTH:
            words = ((classes == SPACE).cumsum(1) < torch.randint(1, 3, (count, 1))).sum(1)
            lengths = torch.where(chance(0.9, count), words, torch.randint(1, 5, (count,)))
        return typesetter.set(classes, lengths, width, kind=kind)


class Prose(Text):
    def __init__(self, folder: Path, languages: str = "*") -> None:
        lines = [fold(line) for path in folder.glob(f"{languages}.txt") for line in path.read_text().split("\n")]
        random.shuffle(lines)
        super().__init__(map(self._vary, filter(None, lines)))

    @staticmethod
    def _vary(line: str) -> str:
        words = (line.upper() if random.random() < 0.07 else line).split()
        for _ in range(random.choice([0, 0, 0, 1, 1, 2])):
            words.insert(random.randrange(len(words)), _oddity())
        at = random.randrange(len(words))
        words[at] += random.choice([*"--,,;;;:", random.choice(SUPERSCRIPTS), *[""] * 14])
        line = " ".join(words)
        return line.replace("'", "’") if random.random() < 0.6 else line


class Entries(Text):
    """Labels, one a line in the file, between values."""

    def __init__(self, path: Path) -> None:
        labels = [label for label in map(fold, path.read_text().split("\n")) if 0 < len(label) < 40]
        super().__init__(map(self._entry, labels * 2))

    @staticmethod
    def _entry(label: str) -> str:
        label = random.choice([label.upper(), label.upper(), label.title(), label, label])
        label = random.choice(["{}:", "{}:", "{} :", "{}.", "({})", "{},", *["{}"] * 7]).format(label)
        return " ".join([label, *(_value() for _ in range(random.choice([0, 1, 1, 2, 4])))])
