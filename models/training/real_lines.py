"""Transcribed lines of real print, NAME.png (or NAME.*.png) beside NAME.gt.txt, brought to the atlas's geometry."""

import re
from pathlib import Path

import numpy as np
import torch
import torch.nn.functional as F
from PIL import Image
from scipy import ndimage

from alphabet import CLASS, fold
from faces import BASELINE, CELL, EM, TALL
from render import KINDS, STRIDE, Lines, font_sizes, lay_out, uniform
from texts import CHARACTERS, LINE_WIDTH

ROMAN_SERIF = (0.0, 0.0, 1.0, 0.0)


def modern(text: str) -> str:
    """Fraktur has one capital for I and J, a double hyphen, and in early books a small e for the umlaut."""
    text = re.sub(r"J(?=[b-df-hj-np-tv-zſ])", "I", text.replace("\u0364", "\u0308"))
    return fold(re.sub(r"⸗|(?<=\w)[—=]$", "-", text.strip()))


def normalised(path: Path) -> np.ndarray | None:
    """[64, columns], level and at the atlas's size. None if too few letters show where the baseline is."""
    grey = 255 - np.asarray(Image.open(path).convert("L"))
    boxes = ndimage.find_objects(ndimage.label(grey > 127)[0])
    tops, bottoms, middles = np.array([(y.start, y.stop, (x.start + x.stop) / 2) for y, x in boxes]).T
    is_letter = bottoms - tops > 0.45 * np.quantile(bottoms - tops, 0.8)
    tops, bottoms, middles = tops[is_letter], bottoms[is_letter], middles[is_letter]
    if len(tops) < 12:
        return None
    on_baseline = np.ones(len(tops), bool)
    for _ in range(4):
        slope, offset = np.polyfit(middles[on_baseline], bottoms[on_baseline], 1)
        drop = bottoms - offset - slope * middles
        miss = np.abs(drop - np.quantile(drop, 0.4))
        on_baseline = miss <= np.quantile(miss, 0.55)
    step = np.quantile(offset + slope * middles - tops, 0.91) / (TALL * EM) / 2
    inked = np.flatnonzero((grey > 127).any(0))
    columns, top = int((inked[-1] - inked[0]) / step / 2) + 1, offset + slope * inked[0] - 2 * BASELINE * step
    matrix = (step, 0, inked[0], slope * step, step, top)
    level = Image.fromarray(grey).transform(
        (2 * columns, 2 * CELL), Image.Transform.AFFINE, matrix, Image.Resampling.BILINEAR
    )
    return np.array(level.reduce(2))


class RealLines:
    def __init__(self, folder: Path) -> None:
        self.lines: list[tuple[np.ndarray, str]] = []
        for path in sorted(folder.glob("**/*.png")):
            text = modern(path.with_name(path.name.split(".")[0] + ".gt.txt").read_text())
            if not 0 < len(text) <= CHARACTERS or not all(map(CLASS.get, text)):
                continue
            image = normalised(path)
            if image is not None and image.shape[1] * 0.42 < LINE_WIDTH:
                self.lines.append((image, text))

    def sample(self, count: int) -> Lines:
        em, margins = font_sizes(count), torch.randint(1, 11, (count,))
        scales = em[:, 0] / EM * uniform(0.92, 1.25, count)
        master, classes = torch.zeros(count, CELL, LINE_WIDTH), torch.zeros(count, CHARACTERS, dtype=torch.long)
        ends = torch.zeros(count)
        for row, index in enumerate(torch.randint(len(self.lines), (count,)).tolist()):
            (image, text), margin = self.lines[index], int(margins[row])
            width = min(round(image.shape[1] * float(scales[row])), LINE_WIDTH - margin - 2)
            scaled = F.interpolate(torch.tensor(image)[None, None] / 255, (CELL, width), mode="area")
            master[row, :, margin : margin + width], ends[row] = scaled[0, 0], margin + width
            classes[row, : len(text)] = torch.tensor([CLASS[char] for char in text])
        ink, clutter, baselines = lay_out(master, em, torch.zeros(count, LINE_WIDTH))
        return Lines(
            ink=ink,
            clutter=clutter,
            pressure=torch.ones_like(ink),
            classes=classes,
            lengths=(classes > 0).sum(1),
            styles=torch.tensor(ROMAN_SERIF).expand(count, LINE_WIDTH // STRIDE, -1),
            ends=ends,
            baselines=baselines,
            coarsest=torch.full((count,), KINDS["fraktur"].coarsest),
        )
