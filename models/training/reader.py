"""The reader turns a line image into features; the bridge hands them to the translator."""

from typing import NamedTuple

import torch
import torch.nn.functional as F
from torch import Tensor, nn

from alphabet import ALPHABET
from render import HEIGHT, STRIDE, STYLES, Lines

WIDTH, GLANCES = 256, 6


class Reading(NamedTuple):
    features: Tensor  # [lines, frames, 256]; a frame is four columns
    characters: Tensor  # CTC logits
    styles: Tensor  # logits of bold, italic, serif, mono
    mask: Tensor  # [lines, 32, width]: logits of "ink of this line"


class Block(nn.Module):
    def __init__(self) -> None:
        super().__init__()
        self.mix = nn.Conv2d(WIDTH, WIDTH, (1, 9), padding=(0, 4), groups=WIDTH)
        self.norm = nn.LayerNorm(WIDTH)
        self.up, self.down = nn.Linear(WIDTH, 2 * WIDTH), nn.Linear(2 * WIDTH, WIDTH)

    def forward(self, x: Tensor) -> Tensor:
        mixed = self.mix(x[:, None].permute(0, 3, 1, 2)).permute(0, 2, 3, 1)[:, 0]
        return x + self.down(F.relu(self.up(self.norm(x + mixed))))


class Reader(nn.Module):
    def __init__(self) -> None:
        super().__init__()
        shapes: list[tuple[int, int, int, int | tuple[int, int], int]] = [
            (1, 32, 4, 2, 1),
            (32, 64, 3, 2, 1),
            (64, 96, 3, (2, 1), 1),
        ]
        self.stem = nn.Sequential(
            *(nn.Sequential(nn.Conv2d(*shape, bias=False), nn.BatchNorm2d(shape[1]), nn.ReLU()) for shape in shapes)
        )
        self.project = nn.Linear(4 * 96, WIDTH)
        self.blocks = nn.Sequential(*(Block() for _ in range(6)))
        self.norm = nn.LayerNorm(WIDTH)
        self.characters = nn.Linear(WIDTH, len(ALPHABET))
        self.styles = nn.Linear(WIDTH, len(STYLES))
        self.mask = nn.Linear(4 * 96 + WIDTH, HEIGHT * STRIDE)

    def forward(self, image: Tensor) -> Reading:
        columns = self.stem(image).permute(0, 3, 2, 1).flatten(2)
        features = self.norm(self.blocks(self.project(columns)))
        mask = self.mask(torch.cat([columns, features.to(columns.dtype)], 2))
        mask = mask.reshape(image.shape[0], -1, HEIGHT).transpose(1, 2)
        return Reading(features, self.characters(features), self.styles(features), mask)


def reader_of(eyes: dict[str, Tensor]) -> Reader:
    """In eval mode. Characters that the weights lack start as unlikely copies of their last one."""
    weights = {name.removeprefix("reader."): w for name, w in eyes.items() if name.startswith("reader.")}
    rows, known = torch.arange(len(ALPHABET)), len(weights["characters.bias"])
    weights["characters.weight"] = weights["characters.weight"][rows.clamp(max=known - 1)]
    weights["characters.bias"] = weights["characters.bias"][rows.clamp(max=known - 1)] - 3 * (rows >= known)
    reader = Reader().eval()
    reader.load_state_dict(weights)
    return reader


class Bridge(nn.Module):
    """Corrects the embedding of a word piece from the pixels that it was read from."""

    scale: Tensor

    def __init__(self, scale: float = 1.0) -> None:
        super().__init__()
        self.register_buffer("scale", torch.tensor(scale))  # the size of the embeddings
        self.up, self.down = nn.Linear(GLANCES * WIDTH + 512, 1024), nn.Linear(1024, 512, bias=False)
        nn.init.zeros_(self.down.weight)

    def forward(self, glances: Tensor, embeddings: Tensor) -> Tensor:
        both = torch.cat([glances.flatten(1), embeddings / self.scale], 1)
        return embeddings + self.scale * self.down(F.relu(self.up(both))).float()


def reading_losses(reading: Reading, lines: Lines) -> Tensor:
    """CTC per character, style cross-entropy, and mask cross-entropy plus Dice."""
    count, frames, _ = reading.characters.shape
    log_probs = reading.characters.float().log_softmax(2).transpose(0, 1)
    ctc = F.ctc_loss(
        log_probs, lines.classes, torch.full((count,), frames), lines.lengths,
        reduction="sum", zero_infinity=True,
    )  # fmt: skip
    inside = (torch.arange(frames) * STRIDE < lines.ends[:, None])[..., None]
    style = F.binary_cross_entropy_with_logits(reading.styles.float(), lines.styles, inside.float())
    logits, ink = reading.mask.float(), (lines.ink > 0.3).float()
    dice = 1 - 2 * (logits.sigmoid() * ink).sum() / (logits.sigmoid() + ink).sum()
    mask = F.binary_cross_entropy_with_logits(logits, ink) + dice
    return torch.stack([ctc / lines.lengths.sum(), 0.1 * style, 0.1 * mask])
