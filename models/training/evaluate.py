"""Translates rendered German lines four ways and prints CER and BLEU. Also the reference for inference.

Usage: evaluate.py T5_SPIECE.model MODEL FONT.ttf TEST.de TEST.en EVERY_NTH
"""

import os
import random
import subprocess
import sys
import tempfile
from pathlib import Path

import numpy as np
import sacrebleu
import torch
from PIL import Image, ImageDraw, ImageFont
from rapidfuzz.distance import Levenshtein
from torch import Tensor
from torch.nn.utils.rnn import pad_sequence

from alphabet import fold
from export import load_eyes
from seeing import Splitter, best_paths, glance
from translator import Translator
from vocabulary import END, TAG, load_vocabulary
from weights import load_weights


class System:
    def __init__(self, spiece: Path, folder: Path) -> None:
        self.vocabulary, self.model = (
            load_vocabulary(spiece),
            Translator(load_weights(folder / "translator.safetensors")),
        )
        self.reader, self.bridge = load_eyes(folder / "eyes.safetensors")
        self.split = Splitter(self.vocabulary)

    def embed(self, text: str, target: str = "en") -> Tensor:
        return self.model.embeddings[[TAG[target], *self.vocabulary.encode(fold(text)), END]]

    def see(self, line: Image.Image, target: str = "en") -> tuple[str, Tensor]:
        """A line image's transcript, and the embeddings that the bridge makes of it."""
        reading = self.reader(1 - torch.tensor(np.asarray(line))[None, None] / 255)
        [seen] = best_paths(reading.characters)
        ids, frames = self.split(seen)
        embedded = self.model.embeddings[[TAG[target], *ids, END]]
        embedded[1:-1] = self.bridge(glance(reading.features, frames), embedded[1:-1])
        return seen.text, embedded

    def translate(self, sources: list[Tensor]) -> list[str]:
        order, out = sorted(range(len(sources)), key=lambda n: len(sources[n])), [""] * len(sources)
        for start in range(0, len(order), 64):
            batch = order[start : start + 64]
            padded = pad_sequence([sources[n] for n in batch], batch_first=True)
            for n, row in zip(batch, self.model.generate(padded, padded.any(2)).tolist()):
                out[n] = self.vocabulary.decode(row[: [*row, END].index(END)])
        return out


def draw(text: str, font: ImageFont.FreeTypeFont, condition: str) -> Image.Image:
    width = (int(font.getlength(text)) + 16) // 4 * 4
    line = Image.new("L", (width, 32), 255)
    ImageDraw.Draw(line).text((6, 22), text, 0, font, anchor="ls")
    if condition == "occluded":
        left, top = random.randrange(max(width - 20, 1)), random.randrange(12)
        line.paste(0, (left, top, left + 20, top + 20))
    if condition == "8 px":  # 8-point type at 72 dpi
        line = line.resize((round(width * 0.4), 13), Image.Resampling.BOX).resize(line.size, Image.Resampling.BICUBIC)
    return line


def tesseract(lines: list[Image.Image]) -> list[str]:
    with tempfile.NamedTemporaryFile(suffix=".tif") as file:
        lines[0].save(file.name, save_all=True, append_images=lines[1:])
        command = ["tesseract", file.name, "-", "-l", "deu", "--psm", "7"]
        read = subprocess.run(command, capture_output=True, text=True, env=os.environ | {"OMP_THREAD_LIMIT": "1"})
    return [fold(text) for text in read.stdout.split("\f")[: len(lines)]]


@torch.no_grad()
def main(spiece: str, model: str, font: str, source: str, reference: str, every: str) -> None:
    random.seed(0)
    system, face = System(Path(spiece), Path(model)), ImageFont.truetype(font, 20)
    german, english = (Path(p).read_text().strip().split("\n")[:: int(every)] for p in (source, reference))
    german = [fold(line) for line in german]

    def report(name: str, texts: list[str], embedded: list[Tensor] | None = None) -> None:
        errors = sum(map(Levenshtein.distance, texts, german)) / sum(map(len, german))
        outputs = system.translate(embedded or [system.embed(text) for text in texts])
        print(f"{name}: CER {errors:.2%}, BLEU {sacrebleu.corpus_bleu(outputs, [english]).score:.1f}", flush=True)

    report("true text", german)
    for condition in ("clean", "8 px", "occluded"):
        lines = [draw(text, face, condition) for text in german]
        texts, embedded = map(list, zip(*map(system.see, lines)))
        report(f"{condition}, Tesseract", tesseract(lines))
        report(f"{condition}, reader's transcript", texts)
        report(f"{condition}, end to end", texts, embedded)


if __name__ == "__main__":
    main(*sys.argv[1:])
