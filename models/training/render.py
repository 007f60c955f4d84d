"""Typesets whole batches of line images on the GPU from an atlas of glyphs."""

import json
from dataclasses import dataclass
from multiprocessing import Pool
from pathlib import Path

import numpy as np
import torch
import torch.nn.functional as F
from fontTools.ttLib import TTFont
from PIL import Image, ImageDraw, ImageFont
from torch import Tensor

from alphabet import ALPHABET, SPACE, SUPERSCRIPTS

HEIGHT, STRIDE = 32, 4
STYLES = ("bold", "italic", "serif", "mono")
EM, CELL, BASELINE, LEFT = 40, 64, 46, 10  # geometry of an atlas cell, in its own pixels


@dataclass
class Lines:
    ink: Tensor  # [lines, 32, width]: the line's own glyphs, 1 = ink
    clutter: Tensor  # what reaches in from the lines above and below
    classes: Tensor  # [lines, characters]
    lengths: Tensor  # how many of them were drawn
    styles: Tensor  # [lines, frames, 4]
    ends: Tensor  # [lines]: the column at which the text ends
    baselines: Tensor  # [lines]


def uniform(low: float, high: float, *shape: int) -> Tensor:
    return torch.empty(shape).uniform_(low, high)


def chance(probability: float, *shape: int) -> Tensor:
    return torch.rand(shape) < probability


def _draw_face(path: Path) -> tuple[np.ndarray, np.ndarray]:
    """Glyph cells, column first, and advances. An advance of 0 marks a missing glyph."""
    known = TTFont(path).getBestCmap()
    full, small = (ImageFont.truetype(path, size, layout_engine=ImageFont.Layout.BASIC) for size in (EM, 26))
    cells = np.zeros((len(ALPHABET), CELL, CELL), np.uint8)
    advances = np.zeros(len(ALPHABET), np.float32)
    for index, char in enumerate(ALPHABET[1:], 1):
        font, baseline = full, BASELINE
        if char in SUPERSCRIPTS:
            char, font, baseline = str(SUPERSCRIPTS.index(char)), small, BASELINE - 14
        if ord(char) not in known:
            continue
        cell = Image.new("L", (CELL, CELL))
        ImageDraw.Draw(cell).text((LEFT, baseline), char, 255, font, anchor="ls")
        cells[index] = np.asarray(cell).T
        if index == SPACE or cells[index].any():
            advances[index] = font.getlength(char)
    return cells, advances


class Typesetter:
    def __init__(self, folder: Path) -> None:
        faces = json.loads((folder / "fonts.json").read_text())
        with Pool() as pool:
            drawn = pool.map(_draw_face, [folder / face["file"] for face in faces])
        cells, advances = (np.stack(part) for part in zip(*drawn))
        styles = np.array([[face[style] for style in STYLES] for face in faces], np.float32)
        present = advances > 0
        for face in range(len(faces)):  # borrow missing glyphs from a face of the same style
            distance = np.abs(styles - styles[face]).sum(1) + np.random.rand(len(faces)) / 2
            donors = (distance[:, None] + 99 * ~present).argmin(0)
            gaps = np.flatnonzero(~present[face])
            cells[face, gaps] = cells[donors[gaps], gaps]
            advances[face, gaps] = advances[donors[gaps], gaps]
        self.columns = torch.tensor(cells.reshape(-1, CELL))
        self.advances, self.styles = torch.tensor(advances), torch.tensor(styles)
        plain = 3 - 2 * self.styles[:, :2].amax(1)
        self.weights = torch.tensor([float(face["weight"]) for face in faces]) * plain
        self.kin = torch.tensor([[a["family"] == b["family"] for b in faces] for a in faces])

    def set(self, classes: Tensor, lengths: Tensor, width: int, squeeze: bool = False) -> Lines:
        """Text too long for `width` is cut at a character, or with `squeeze` set smaller."""
        count, places = len(classes), torch.arange(classes.shape[1])
        faces = self._choose_faces(classes)
        advances = self._space(faces, classes) * (places < lengths[:, None])
        ends = advances.cumsum(1)
        em, margin = uniform(18, 28, count, 1), uniform(0, 12, count, 1)
        scale = em / EM * uniform(0.88, 1.18, count, 1)
        if squeeze:
            scale = torch.minimum(scale, (width - margin - 3) / ends[:, -1:])
            em = torch.minimum(em, (scale * EM * 1.15).clamp(min=18))
        lengths = torch.minimum(lengths, (ends * scale + margin < width - 2).sum(1))
        lengths = lengths - (classes.gather(1, lengths[:, None] - 1)[:, 0] == SPACE).long()

        starts = ends - advances
        x = (torch.arange(2 * width) / 2 - margin) / scale
        under = torch.searchsorted(starts, x, right=True) - 1
        glyphs = (faces * len(ALPHABET) + classes) * CELL
        strip = torch.zeros(count, 2 * width, CELL, dtype=torch.uint8)
        for offset in (-1, 0, 1):  # italics and kerned glyphs overhang their neighbours
            at = under + offset
            drawn = (at >= 0) & (at < lengths[:, None])
            at = at.clamp(0, len(places) - 1)
            column = (x - starts.gather(1, at) + LEFT).round().long()
            drawn &= (column >= 0) & (column < CELL)
            strip = torch.maximum(strip, self.columns[(glyphs.gather(1, at) + column) * drawn])
        master = strip.view(count, width, 2, CELL).float().mean(2).transpose(1, 2) / 255

        baselines = 16 + 0.27 * em + uniform(-1, 1, count, 1) * (31 - em) * 0.3
        along = torch.linspace(-1, 1, width)
        wave = torch.sin(along * uniform(1, 6, count, 1) + uniform(0, 6.3, count, 1))
        bend = (along * uniform(-2.5, 2.5, count, 1) + wave * 0.8) * chance(0.3, count, 1)
        pitch = em * uniform(1.0, 1.4, count, 1)
        above, below = (
            _place(master.roll(side, 0), baselines + bend + side * pitch, em) * chance(0.6, count, 1, 1)
            for side in (-1, 1)
        )
        last = (lengths[:, None] - 1).clamp(min=0)
        framed = torch.minimum(under[:, STRIDE :: 2 * STRIDE].clamp(min=0), last)
        return Lines(
            ink=_place(master, baselines + bend, em),
            clutter=above + below,
            classes=classes,
            lengths=lengths,
            styles=self.styles[faces.gather(1, framed)],
            ends=(ends.gather(1, last) * scale + margin)[:, 0],
            baselines=baselines[:, 0],
        )

    def _choose_faces(self, classes: Tensor) -> Tensor:
        """One face a line; in some lines a few words switch to another of its family."""
        count = len(classes)
        face = torch.multinomial(self.weights, count, replacement=True)
        other = (self.kin[face] + torch.rand(count, len(self.kin))).argmax(1, keepdim=True)
        word = (classes == SPACE).cumsum(1) - torch.randint(0, 8, (count, 1))
        switched = (word >= 0) & (word < torch.randint(1, 4, (count, 1))) & chance(0.3, count, 1)
        return torch.where(switched, other, face[:, None])

    def _space(self, faces: Tensor, classes: Tensor) -> Tensor:
        count = len(classes)
        tracking = uniform(-0.025, 0.03, count, 1)
        tracking += chance(0.06, count, 1) * uniform(0, 0.16, count, 1)
        stretch = uniform(0.75, 1.3, count, 1) + chance(0.4, count, 1) * uniform(0, 1.4, count, 1) ** 3
        jitter = 0.4 + chance(0.5, count, 1) * uniform(0, 1.3, count, 1)  # hinting snaps glyphs to pixels
        kerning = chance(0.12, *classes.shape) * uniform(0, 3, *classes.shape) * chance(0.5, count, 1)
        advances = self.advances[faces, classes] + EM * tracking + jitter * torch.randn(classes.shape) - kerning
        return torch.where(classes == SPACE, advances * stretch + EM * tracking, advances).clamp(min=3)


def _place(master: Tensor, baselines: Tensor, em: Tensor) -> Tensor:
    """Scales atlas rows to `em` pixels and sets them on a baseline given per column."""
    count, _, width = master.shape
    rows = (torch.arange(2 * HEIGHT)[None, :, None] + 0.5) / 2
    y = ((rows - baselines[:, None]) * (EM / em[:, None]) + BASELINE) / CELL * 2 - 1
    x = ((torch.arange(width) + 0.5) / width * 2 - 1).expand_as(y)
    placed = F.grid_sample(master[:, None], torch.stack([x, y], -1), align_corners=False)
    return placed.view(count, HEIGHT, 2, width).mean(2)
