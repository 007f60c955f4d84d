"""Usage: train_reader.py DATA OUT.safetensors SECONDS [START.safetensors]"""

import random
import sys
import time
from pathlib import Path

import torch
from safetensors.torch import load_file, save_file
from torch import Tensor

from alphabet import ALPHABET, CLASS, SPACE, SUPERSCRIPTS, fold
from degrade import degrade
from optimize import Optimizer, choose_device
from reader import Block, Reader, reading_losses
from render import Lines, Typesetter, chance

LINE_WIDTH, CHARACTERS = 512, 72


def _oddity() -> str:
    """What prose has too little of: figures, codes, leaders, footnote marks, rare letters."""

    def some(chars: str, most: int) -> str:
        return "".join(random.choices(chars, k=random.randint(1, most)))

    digits, capitals = "0123456789", ALPHABET[CLASS["A"] : CLASS["Z"] + 1]
    near = random.randrange(2, len(ALPHABET) - 20)
    return random.choice(
        [
            some(digits, 4) + random.choice(".,/-:– ") + some(digits, 4) + random.choice(["", "", " €", " %", "."]),
            some(digits, 5),
            random.choice(["({})", "[{}]", "{})", "§ {}", "{}."]).format(some(random.choice([digits, "abcdefiv"]), 2)),
            some(capitals, 4) + random.choice("-/ _") + some(digits + capitals, 7),
            random.choice(["({})", "{}"]).format(some(SUPERSCRIPTS, 2)),
            random.choice(["„{}“", "‚{}‘", "‘{}’", "“{}”", "«{}»", "»{}«", "— {}", "• {}"]).format(
                some(capitals.lower(), 8)
            ),
            some(ALPHABET[near : near + 20], 4),
            some(ALPHABET[2:114] + ALPHABET[-37:], 3),
        ]
    )


class Prose:
    """Windows into one long stream of text in every language of DATA/lines."""

    def __init__(self, folder: Path) -> None:
        lines = [fold(line) for path in folder.glob("*.txt") for line in path.read_text().split("\n")]
        random.shuffle(lines)
        stream = " ".join(map(self._vary, filter(None, lines)))
        self.classes = torch.tensor([CLASS[c] for c in " ".join("".join(filter(CLASS.get, stream)).split())])
        self.starts = (self.classes[: -CHARACTERS - 1] == SPACE).nonzero()[:, 0] + 1

    @staticmethod
    def _vary(line: str) -> str:
        words = (line.upper() if random.random() < 0.07 else line).split()
        for _ in range(random.choice([0, 0, 1, 1, 3])):
            words.insert(random.randrange(len(words)), _oddity())
        at = random.randrange(len(words))
        words[at] += random.choice(["-", "-", ",", ";", random.choice(SUPERSCRIPTS), *[""] * 20])
        return " ".join(words)

    def sample(self, typesetter: Typesetter, count: int) -> Lines:
        starts = self.starts[torch.randint(len(self.starts), (count, 1))]
        lengths = torch.where(chance(0.15, count), torch.randint(1, 20, (count,)), CHARACTERS)
        return typesetter.set(self.classes[starts + torch.arange(CHARACTERS)], lengths, LINE_WIDTH)


def reader_rates(reader: Reader, rate: float) -> tuple[list[tuple[Tensor, float]], list[tuple[Tensor, float]]]:
    blocks = [block for block in reader.blocks if isinstance(block, Block)]
    hidden = [reader.project.weight, *(layer.weight for b in blocks for layer in (b.up, b.down))]
    others = [p for p in reader.parameters() if all(p is not h for h in hidden)]
    return [(p, rate * 0.3) for p in hidden], [(p, rate) for p in others]


def main(data: str, out: str, seconds: str, start: str = "") -> None:
    device = choose_device()
    typesetter, prose = Typesetter(Path(data, "fonts")), Prose(Path(data, "lines"))
    reader = Reader().to(memory_format=torch.channels_last)
    if start:
        reader.load_state_dict({k: v.float() for k, v in load_file(start).items()})
    optimizer = Optimizer(*reader_rates(reader, 3e-3))
    read = torch.compile(reader, disable=device == "cpu")
    step, began, progress = 0, time.time(), 0.0
    while progress < 1:
        lines = prose.sample(typesetter, 768 if device == "cuda" else 8)
        image = degrade(lines)
        with torch.autocast(device, torch.bfloat16):
            reading = read(image)
        losses = reading_losses(reading, lines)
        losses.sum().backward()
        step += 1
        optimizer.step(min(step / 60, 1, (1 - progress) / 0.7))
        began = time.time() if step == 1 else began  # compiling is not training
        progress = (time.time() - began) / float(seconds)
        if step % 250 == 1 or progress >= 1:
            print(f"reader step {step} at {progress:.0%}: {losses.detach().cpu().numpy().round(4)}", flush=True)
    save_file({k: v.contiguous() for k, v in reader.state_dict().items()}, out)


if __name__ == "__main__":
    main(*sys.argv[1:])
