"""Trains the translator on text, then reader, bridge and translator together from pixels.

Usage: train_translator.py DATA READER.safetensors OUT EARLY_S LATE_S JOINT_S
"""

import random
import re
import sys
import time
from collections.abc import Callable, Iterator
from pathlib import Path

import numpy as np
import sacrebleu
import torch
import torch.nn.functional as F
from safetensors.torch import load_file, save_file
from torch import Tensor

from alphabet import CLASS
from degrade import degrade
from examples import Mix, pack, take
from optimize import Optimizer, choose_device
from reader import Bridge, Reader, reading_losses
from render import Typesetter
from seeing import UNSEEN, Splitter, best_paths, glance
from synthesize import translate_lines
from texts import Prose
from train_reader import reader_rates
from translator import Translator
from vocabulary import END, TAG, load_vocabulary
from weights import load_weights, save_weights

GPU = torch.cuda.is_available()
ROWS, PIXEL_ROWS, PIXEL_LINES = (256, 72, 384) if GPU else (4, 2, 8)
PIXEL_WIDTH, PIXEL_CHARACTERS = 1536, 160
DECODER_BLOCKS = {0: 0, 3: 1, 5: 2}  # t5-small's block -> ours; a shallow decoder is the speed


def student(teacher: dict[str, Tensor], pieces: int) -> Translator:
    weights = {}
    for name, tensor in teacher.items():
        if block := re.match(r"decoder\.block\.(\d)(.*)", name):
            if int(block[1]) not in DECODER_BLOCKS:
                continue
            name = f"decoder.block.{DECODER_BLOCKS[int(block[1])]}{block[2]}"
        if name == "shared.weight":
            rare = tensor[31000:32000]
            tensor = torch.cat([tensor[:32000], rare.mean(0) + rare.std(0) * torch.randn(pieces - 32000, 512)])
        weights[name] = tensor.clone().requires_grad_("relative_attention_bias" not in name)
    return Translator(weights)


def size(tensor: Tensor) -> float:
    return tensor.detach().square().mean().sqrt().item()


class Batches(torch.utils.data.IterableDataset):
    """Packed text rows, and sentences short enough to be drawn as one line."""

    def __init__(self, mix: Mix, rows: int, lines: int) -> None:
        self.mix, self.rows, self.lines = mix, rows, lines

    def __iter__(self) -> Iterator[tuple[np.ndarray, np.ndarray, list[tuple[int, list[int]]]]]:
        examples = self.mix.examples()
        while True:
            classes = np.zeros((self.lines, PIXEL_CHARACTERS), np.int64)
            targets: list[tuple[int, list[int]]] = []
            while len(targets) < self.lines:
                tag, source, target = self.mix.draw()
                if random.randrange(60) < len(source) <= PIXEL_CHARACTERS and all(map(CLASS.get, source)):
                    classes[len(targets), : len(source)] = [CLASS[char] for char in source]
                    targets.append((tag, [*self.mix.vocabulary.encode(target), END]))
            yield pack(take(examples, self.rows), self.rows)[0], classes, targets


class Training:
    def __init__(self, data: Path, out: Path, seconds: float) -> None:
        self.data, self.out, self.seconds, self.device = data, out, seconds, choose_device()
        self.vocabulary = load_vocabulary(data / "t5/spiece.model")
        self.model = student(load_weights(data / "t5/model.safetensors"), len(self.vocabulary))
        trained = {name: w for name, w in self.model.weights.items() if w.requires_grad}
        hidden = {name for name, w in trained.items() if w.ndim == 2 and name != "shared.weight"}
        self.optimizer = Optimizer(
            [(w, 0.002 * size(w)) for name, w in trained.items() if name in hidden],
            [(w, 0.006 * size(w)) for name, w in trained.items() if name not in hidden],
        )
        self.step, self.began = 0, time.time()

    def run(self, phase: str, until: float, learn: Callable[..., Tensor], lines: int = 0) -> None:
        """Trains until `until` seconds on the clock that the learning rate follows."""
        batches = Batches(Mix(self.data, self.vocabulary, phase), ROWS - PIXEL_ROWS * bool(lines), lines)
        with torch.device("cpu"):
            loader = iter(torch.utils.data.DataLoader(batches, None, num_workers=12 if GPU else 0, collate_fn=tuple))
        reported = time.time()
        while (elapsed := time.time() - self.began) < until:
            self.step += 1
            with torch.device("cpu"):
                batch = next(loader)
            losses = learn(*batch)
            self.optimizer.step(min(self.step / 300, 1, (1 - elapsed / self.seconds) / 0.85))
            if self.step % 1000 == 50 or time.time() > reported + 60:
                print(f"{phase} step {self.step} at {elapsed:.0f} s: {losses.cpu().numpy().round(4)}", flush=True)
                reported = time.time()
        self.report()

    def report(self) -> None:
        save_weights(self.model.weights, self.out / "translator.safetensors")
        for path in sorted(self.data.glob("dev/*.tsv")):
            foreign, english = zip(*(line.split("\t") for line in path.read_text().strip().split("\n")))
            for into, sources, references in (("en", foreign, english), (path.stem[-2:], english, foreign)):
                ids = [[TAG[into], *self.vocabulary.encode(source), END] for source in sources]
                outputs = [
                    self.vocabulary.decode(o) for _, o in sorted(self.model.translate(ids, 100_000, enough=0.99))
                ]
                print(path.stem, "into", into, f"{sacrebleu.corpus_bleu(outputs, [references]).score:.1f}", flush=True)

    def learn_text(self, packed: np.ndarray, *_: object) -> Tensor:
        source, *rest = torch.tensor(packed)
        with torch.autocast(self.device, torch.bfloat16):
            loss = self.model.loss(F.embedding(source, self.model.embeddings), *rest)
        loss.backward()
        return loss.detach()

    def back_translate(self) -> None:
        """The half-trained model writes English for real German, which then serves as a target."""
        german = (self.data / "german.txt").read_text().strip().split("\n")
        pairs = translate_lines(self.model, self.vocabulary, [TAG["en"]], german, top_k=1)
        (self.data / "pairs/back.de.tsv").write_text("".join(f"{de}\t{en}\n" for de, en in pairs))


class Eyes:
    """The joint phase: the translation loss reaches the reader through the bridge."""

    def __init__(self, training: Training, reader: Path) -> None:
        self.training, self.split = training, Splitter(training.vocabulary)
        self.typesetter, self.prose = Typesetter(training.data / "fonts"), Prose(training.data / "lines")
        self.reader = Reader().to(memory_format=torch.channels_last)
        self.reader.load_state_dict(load_file(reader))
        self.reader.eval()  # batch statistics stay those of the reader's own training
        self.bridge = Bridge(size(training.model.embeddings))
        matrices, others = reader_rates(self.reader, 4e-4)
        self.optimizer = Optimizer(matrices, others + [(p, 5e-4) for p in self.bridge.parameters()])
        self.began = time.time()

    def learn(self, packed: np.ndarray, classes: np.ndarray, targets: list[tuple[int, list[int]]]) -> Tensor:
        training, drawn = self.training, torch.tensor(classes)
        lines = self.typesetter.set(drawn, (drawn > 0).sum(1), PIXEL_WIDTH, squeeze=True)
        others = self.prose.sample(self.typesetter, PIXEL_LINES)  # so that no script is forgotten
        images = degrade(lines, harsh=True), degrade(others)
        with torch.autocast(training.device, torch.bfloat16):
            reading, other_reading = map(self.reader, images)
        pieces, frames = zip(*map(self.split, best_paths(reading.characters)))
        seen, starts = pack([([tag, *ids, END], target) for (tag, target), ids in zip(targets, pieces)], PIXEL_ROWS)
        places = torch.tensor(np.concatenate([start + 1 + np.arange(len(pieces[n])) for n, start in starts.items()]))
        looked_at = np.concatenate([frames[n] for n in starts])
        looked_at[np.random.rand(len(looked_at)) < 0.08, 0] = UNSEEN  # as at a line break
        source, *rest = torch.tensor(np.concatenate([seen, packed], 1))
        with torch.autocast(training.device, torch.bfloat16):
            embedded = F.embedding(source.flatten(), training.model.embeddings)
            corrected = self.bridge(glance(reading.features, looked_at), embedded[places])
            translation = training.model.loss(
                embedded.index_copy(0, places, corrected).unflatten(0, source.shape), *rest
            )
        reading_loss = 0.5 * reading_losses(reading, lines) + reading_losses(other_reading, others)
        losses = torch.cat([translation[None], reading_loss])
        losses.sum().backward()
        end = training.began + training.seconds
        self.optimizer.step(
            min((time.time() - self.began) / 10, 1, max(end - time.time(), 0) / (end - self.began) / 0.7)
        )
        return losses.detach()

    def save(self, path: Path) -> None:
        both = torch.nn.ModuleDict({"reader": self.reader, "bridge": self.bridge})
        save_file({name: w.half().contiguous() for name, w in both.state_dict().items() if w.is_floating_point()}, path)


def main(data: str, reader: str, out: str, *seconds: str) -> None:
    early, late, joint = np.cumsum([float(s) for s in seconds])
    training = Training(Path(data), Path(out), joint)
    for part in (0.25, 0.6, 1):
        training.run("early", early * part, training.learn_text)
    training.back_translate()
    training.run("late", late, training.learn_text)
    eyes = Eyes(training, Path(reader))
    training.run("late", joint, eyes.learn, PIXEL_LINES)
    eyes.save(Path(out, "eyes.safetensors"))


if __name__ == "__main__":
    main(*sys.argv[1:])
