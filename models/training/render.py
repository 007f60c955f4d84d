"""Typesets whole batches of line images from an atlas of glyphs."""

import json
from dataclasses import dataclass
from pathlib import Path

import numpy as np
import torch
import torch.nn.functional as F
from torch import Tensor

from alphabet import ALPHABET, CLASS, SPACE
from faces import BASELINE, CELL, EM, LEFT, LONG_S, Face, draw_face

HEIGHT, STRIDE = 32, 4
STYLES = ("bold", "italic", "serif", "mono")


@dataclass
class Manner:
    """The shares of a kind of print's lines that are set in each way."""

    narrowed: float
    uneven: float  # letters struck one by one, each at its own height and strength
    letter_spaced: float
    coarsest: float  # not a share: the lowest resolution at which it is legible, against the reader's


KINDS = {
    "book": Manner(narrowed=0.06, uneven=0.06, letter_spaced=0.03, coarsest=0.39),
    "typed": Manner(narrowed=0.15, uneven=0.7, letter_spaced=0.07, coarsest=0.44),
    "till": Manner(narrowed=0.55, uneven=0.1, letter_spaced=0, coarsest=0.52),
    "fraktur": Manner(narrowed=0.2, uneven=0.4, letter_spaced=0.25, coarsest=0.66),
}


@dataclass
class Lines:
    ink: Tensor  # [lines, 32, width]: the line's own glyphs, 1 = ink
    clutter: Tensor  # what reaches in from the lines above and below
    pressure: Tensor  # [lines, 32, width]: how much of the ink reaches the paper
    classes: Tensor  # [lines, characters]
    lengths: Tensor  # how many of them were drawn
    styles: Tensor  # [lines, frames, 4]
    ends: Tensor  # [lines]: the column at which the text ends
    baselines: Tensor  # [lines]
    coarsest: Tensor  # [lines]: as in Manner

    def __getitem__(self, rows: Tensor) -> "Lines":
        return Lines(*(part[rows] for part in vars(self).values()))


def joined(parts: list[Lines]) -> Lines:
    return Lines(*map(torch.cat, zip(*(vars(part).values() for part in parts))))


def uniform(low: float, high: float, *shape: int) -> Tensor:
    return torch.empty(shape).uniform_(low, high)


def chance(probability: float, *shape: int) -> Tensor:
    return torch.rand(shape) < probability


def _atlas(folder: Path, faces: list[Face], styles: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    """Kept in the folder, since drawing takes a minute: delete atlas.npz after a change to the faces."""
    stored = folder / "atlas.npz"
    if not stored.exists():
        cells, advances = (np.stack(part) for part in zip(*(draw_face(folder, face) for face in faces)))
        present = advances > 0
        for face in range(len(faces)):  # borrow missing glyphs from a face of the same style
            distance = np.abs(styles - styles[face]).sum(1) + np.random.rand(len(faces)) / 2
            distance += [other["kinds"] != faces[face]["kinds"] for other in faces]
            donors = (distance[:, None] + 99 * ~present).argmin(0)
            gaps = np.flatnonzero(~present[face])
            cells[face, gaps] = cells[donors[gaps], gaps]
            advances[face, gaps] = advances[donors[gaps], gaps]
        np.savez(stored, cells=cells, advances=advances)
    atlas = np.load(stored)
    return atlas["cells"], atlas["advances"]


class Typesetter:
    def __init__(self, folder: Path) -> None:
        faces = json.loads((folder / "fonts.json").read_text())
        styles = np.array([[face[style] for style in STYLES] for face in faces], np.float32)
        cells, advances = _atlas(folder, faces, styles)
        self.columns = torch.tensor(cells.reshape(-1, CELL))
        self.advances, self.styles = torch.tensor(advances), torch.tensor(styles)
        weights = torch.tensor([float(face["weight"]) for face in faces]) * (3 - 2 * self.styles[:, :2].amax(1))
        self.weights = {kind: weights * torch.tensor([kind in face["kinds"] for face in faces]) for kind in KINDS}
        self.kin = torch.tensor([[a["family"] == b["family"] for b in faces] for a in faces])
        self.is_letter = torch.tensor([char.isalpha() for char in ALPHABET])

    def set(self, classes: Tensor, lengths: Tensor, width: int, squeeze: bool = False, kind: str = "book") -> Lines:
        """Text too long for `width` is cut at a character, or with `squeeze` set smaller."""
        count, places, manner = len(classes), torch.arange(classes.shape[1]), KINDS[kind]
        faces = self._choose_faces(classes, kind)
        shapes = torch.where((classes == CLASS["s"]) & self.is_letter[classes.roll(-1, 1)], LONG_S, classes)
        advances = self._space(faces, shapes, manner) * (places < lengths[:, None])
        ends = advances.cumsum(1)
        em, margin = font_sizes(count), uniform(1, 11, count, 1)
        narrowed = torch.where(chance(manner.narrowed, count, 1), uniform(0.62, 0.9, count, 1), 1)
        widened = torch.where(chance(manner.narrowed / 4, count, 1), uniform(1.2, 1.7, count, 1), 1)
        scale = em / EM * uniform(0.9, 1.12, count, 1) * narrowed * widened
        # Two like letters need three frames.
        scale = torch.maximum(scale, 6.4 / self.advances[faces[:, :1], CLASS["n"]])
        if squeeze:
            scale = torch.minimum(scale, (width - margin - 3) / ends[:, -1:])
            em = torch.minimum(em, (scale * EM * 1.15).clamp(min=18))
        lengths = torch.minimum(lengths, (ends * scale + margin < width - 2).sum(1)).clamp(min=1)
        lengths = lengths - (classes.gather(1, lengths[:, None] - 1)[:, 0] == SPACE).long()

        starts = ends - advances
        x = (torch.arange(2 * width) / 2 - margin) / scale
        under = torch.searchsorted(starts, x, right=True) - 1
        glyphs = (faces * len(ALPHABET) + shapes) * CELL
        strip = torch.zeros(count, 2 * width, CELL, dtype=torch.uint8)
        for offset in (-1, 0, 1):  # italics and kerned glyphs overhang their neighbours
            at = under + offset
            drawn = (at >= 0) & (at < lengths[:, None])
            at = at.clamp(0, len(places) - 1)
            column = (x - starts.gather(1, at) + LEFT).round().long()
            drawn &= (column > 0) & (column < CELL)  # the atlas's first column is empty
            rows = ((glyphs.gather(1, at) + column) * drawn).flatten()
            strip = torch.maximum(strip, self.columns.index_select(0, rows).view_as(strip))
        master = (strip[:, ::2].float() + strip[:, 1::2]).transpose(1, 2) / 510

        last = (lengths[:, None] - 1).clamp(min=0)
        glyph_at = torch.minimum(under[:, ::2].clamp(min=0), last)
        unevenness = uniform(0, 1, count, 1) * chance(manner.uneven, count, 1)
        hops = (0.6 * unevenness * torch.randn(classes.shape)).gather(1, glyph_at)
        pressure = (1 - 0.55 * unevenness * torch.rand(classes.shape) ** 2).gather(1, glyph_at)
        lean = (0.5 * unevenness * torch.randn(classes.shape)).gather(1, glyph_at)  # a bent bar strikes head or foot
        pressure = pressure[:, None] * (1 - lean[:, None] * (torch.arange(HEIGHT)[:, None] - 16) / 6).clamp(0.15, 1)
        ink, clutter, baselines = lay_out(master, em, hops)
        return Lines(
            ink=ink,
            clutter=clutter,
            pressure=pressure,
            classes=classes,
            lengths=lengths,
            styles=self.styles[faces.gather(1, glyph_at[:, STRIDE // 2 :: STRIDE])],
            ends=(ends.gather(1, last) * scale + margin)[:, 0],
            baselines=baselines,
            coarsest=torch.full((count,), manner.coarsest),
        )

    def _choose_faces(self, classes: Tensor, kind: str) -> Tensor:
        """One face a line; in some lines a few words switch to another of its family."""
        count = len(classes)
        face = torch.multinomial(self.weights[kind], count, replacement=True)
        other = (self.kin[face] + torch.rand(count, len(self.kin))).argmax(1, keepdim=True)
        return torch.where(_some_words(classes, 0.3), other, face[:, None])

    def _space(self, faces: Tensor, classes: Tensor, manner: Manner) -> Tensor:
        count, is_space = len(classes), classes == SPACE
        tracking = uniform(-0.025, 0.03, count, 1)
        tracking += chance(0.06, count, 1) * uniform(0, 0.16, count, 1)
        stretch = uniform(0.75, 1.3, count, 1) + chance(0.4, count, 1) * uniform(0, 1.4, count, 1) ** 3
        is_mono = self.styles[faces[:, :1], STYLES.index("mono")] > 0
        stretch = torch.where(is_mono, 1 + chance(0.12, *classes.shape) * torch.randint(1, 3, classes.shape), stretch)
        jitter = 0.4 + chance(0.5, count, 1) * uniform(0, 1.3, count, 1)  # hinting snaps glyphs to pixels
        kerning = chance(0.12, *classes.shape) * uniform(0, 3, *classes.shape) * chance(0.5, count, 1)
        advances = self.advances[faces, classes] + EM * tracking + jitter * torch.randn(classes.shape) - kerning
        advances = torch.where(is_space, advances * stretch + EM * tracking, advances)

        # Letter-spacing is emphasis: the letters still make one word. A typewriter strikes the space bar between them.
        is_letter = self.is_letter[classes] | (classes == LONG_S)
        in_word = is_letter & is_letter.roll(-1, 1) & (is_letter.roll(1, 1) | is_letter.roll(-2, 1))
        spaced = in_word & _some_words(classes, manner.letter_spaced)
        beside = is_space & (spaced.roll(-1, 1) | spaced.roll(2, 1))
        gap = torch.where(is_mono, self.advances[faces[:, :1], SPACE], EM * uniform(0.1, 0.32, count, 1))
        return (advances + gap * (spaced + 1.5 * beside)).clamp(min=3)


def _some_words(classes: Tensor, probability: float) -> Tensor:
    """Marks a run of one to three words in that share of the lines."""
    count = len(classes)
    word = (classes == SPACE).cumsum(1) - torch.randint(0, 8, (count, 1)) * chance(0.7, count, 1)
    return (word >= 0) & (word < torch.randint(1, 4, (count, 1))) & chance(probability, count, 1)


def font_sizes(count: int) -> Tensor:
    """Around Interline's 19.5 px. Lines without tall letters come out larger, and those with brackets smaller."""
    return torch.where(chance(0.8, count, 1), uniform(18, 21.5, count, 1), uniform(15.5, 27, count, 1))


def lay_out(master: Tensor, em: Tensor, hops: Tensor) -> tuple[Tensor, Tensor, Tensor]:
    """Ink, clutter and baselines of lines at the atlas's height. `hops` moves single columns down."""
    count, _, width = master.shape
    baselines = 22 + torch.where(chance(0.8, count, 1), uniform(-1, 1, count, 1), uniform(-2.5, 2.5, count, 1))
    along = torch.linspace(-1, 1, width) * width / 512
    wave = torch.sin(along * uniform(1, 6, count, 1) + uniform(0, 6.3, count, 1))
    bend = (along * uniform(-2.5, 2.5, count, 1) + wave * 0.8) * chance(0.3, count, 1)
    ink = _place(master, baselines + bend + hops, em)
    rows, pitch = torch.arange(HEIGHT)[:, None], (em * uniform(0.98, 1.45, count, 1)).round().long()[:, None]
    above, below = (
        ink.roll(side, 0).gather(1, (rows + side * pitch).clamp(0, HEIGHT - 1).expand_as(ink))
        * (chance(0.6, count, 1, 1) & (rows + side * pitch >= 0) & (rows + side * pitch < HEIGHT))
        for side in (-1, 1)
    )
    return ink, above + below, baselines[:, 0]


def _place(master: Tensor, baselines: Tensor, em: Tensor) -> Tensor:
    """Scales atlas rows to `em` pixels and sets them on a baseline given per column."""
    smoothed = F.pad((master[:, :-1] + master[:, 1:]) / 2, (0, 0, 1, 1))
    rows = torch.arange(HEIGHT)[None, :, None] + 0.5
    y = ((rows - baselines[:, None]) * (EM / em[:, None]) + BASELINE).clamp(0, CELL - 0.001)
    upper = y.long()
    return torch.lerp(smoothed.gather(1, upper), smoothed.gather(1, upper + 1), y - upper)
