"""Draws each face of fonts.json into an atlas: one cell and one advance for each character of the alphabet."""

from pathlib import Path
from typing import NotRequired, TypedDict

import numpy as np
from PIL import Image, ImageDraw, ImageFont

from alphabet import ALPHABET, CLASS, SPACE, SUPERSCRIPTS

EM, CELL, BASELINE, LEFT = 40, 64, 46, 10  # geometry of an atlas cell, in its own pixels
TALL = 0.71  # Interline scales a line so that its ascenders and capitals reach this share of the font size
LONG_S = 0  # the blank has no glyph, so its cell holds the s that a face uses inside a word


class Face(TypedDict):
    file: str
    family: str
    bold: bool
    italic: bool
    serif: bool
    mono: bool
    weight: float
    kinds: list[str]  # of print: book, typed, till, fraktur
    pixels: NotRequired[int]  # the size at which a till or a dot-matrix printer has this face
    dot: NotRequired[float]  # a needle's diameter in those pixels; without it they are squares


def _font(path: Path, size: float) -> ImageFont.FreeTypeFont:
    return ImageFont.truetype(path, size, layout_engine=ImageFont.Layout.BASIC)


def _draw(font: ImageFont.FreeTypeFont, char: str, rise: int = 0, bilevel: bool = False) -> np.ndarray:
    cell = Image.new("L", (CELL, CELL))
    pen = ImageDraw.Draw(cell)
    pen.fontmode = "1" if bilevel else "L"
    pen.text((LEFT, BASELINE - rise), char, 255, font, anchor="ls")
    return np.asarray(cell)


def _tall_height(font: ImageFont.FreeTypeFont) -> float:
    return float(np.mean([BASELINE - _draw(font, char).any(1).argmax() for char in "Hdk"]))


def _enlarger(scale: float, dot: float, origin: int) -> np.ndarray:
    """[cell, cell]: how much of each small pixel's ink falls on each large pixel, along one axis."""
    places = np.arange(CELL) + 0.5 - origin
    distance = np.abs(places[:, None] - places * scale)
    if dot:
        return np.exp(-0.5 * (distance / (0.36 * dot * scale)) ** 2)
    return (scale / 2 + 0.5 - distance).clip(0, 1)


def _with_e_above(cells: np.ndarray) -> None:
    """Until about 1830, an umlaut was a small e over its vowel."""
    small_e = np.asarray(Image.fromarray(cells[CLASS["e"]]).crop((LEFT - 2, 22, LEFT + 18, 48)).resize((11, 13)))
    for umlaut, vowel in ("äa", "öo", "üu"):
        cell = cells[CLASS[vowel]].copy()
        top, left = cell.any(1).argmax() - 12, round(np.flatnonzero(cell.any(0)).mean()) - 5
        cell[top : top + 13, left : left + 11] |= small_e
        cells[CLASS[umlaut]] = cell


def draw_face(folder: Path, face: Face) -> tuple[np.ndarray, np.ndarray]:
    """Glyph cells, column first, and advances. An advance of 0 marks a missing glyph."""
    path, pixels, dot = folder / face["file"], face.get("pixels", 0), face.get("dot", 0)
    font = _font(path, pixels or EM * TALL * EM / _tall_height(_font(path, EM)))
    raised = font if pixels else _font(path, 0.65 * font.size)
    scale = EM * TALL / _tall_height(font) if pixels else 1
    down, across = _enlarger(scale, dot, BASELINE), _enlarger(scale, dot, LEFT)
    missing = _draw(font, "\uffff", bilevel=pixels > 0)
    is_fraktur = "fraktur" in face["kinds"]
    cells = np.zeros((len(ALPHABET), CELL, CELL), np.uint8)
    advances = np.zeros(len(ALPHABET), np.float32)
    for index, char in enumerate(("ſ" if is_fraktur else "s") + ALPHABET[1:]):
        if char in SUPERSCRIPTS and not pixels:
            digit = str(SUPERSCRIPTS.index(char))
            cells[index], advances[index] = _draw(raised, digit, 14), raised.getlength(digit)
            continue
        cell = _draw(font, char, bilevel=pixels > 0)
        if index != SPACE and (not cell.any() or np.array_equal(cell, missing)):
            continue
        if pixels:
            cell = down @ cell @ across.T
            cell = ((cell - 70) * 2.5 if dot else cell).clip(0, 255)
        cells[index], advances[index] = cell, scale * font.getlength(char, "1" if pixels else "L")
    if is_fraktur and face["family"].endswith("(old)"):
        _with_e_above(cells)
    return cells.transpose(0, 2, 1), advances
