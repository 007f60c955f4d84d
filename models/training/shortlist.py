"""For each direction, the target pieces worth scoring: the common ones, and 20 per source piece.

Usage: shortlist.py DATA OUT.safetensors
"""

import sys
from collections import defaultdict
from pathlib import Path

import numpy as np
from safetensors.numpy import save_file
from scipy.sparse import csr_array

from examples import Pairs
from vocabulary import END, load_vocabulary

COMMON, LIKELY, SAMPLES = 1024, 20, 150_000


def occurrences(sentences: list[list[int]], pieces: int) -> csr_array:
    unique = [list({*ids, END}) for ids in sentences]
    columns, bounds = np.concatenate(unique), np.cumsum([0, *map(len, unique)])
    return csr_array((np.ones(len(columns), np.float32), columns, bounds), (len(unique), pieces))


def tables(source: csr_array, target: csr_array) -> tuple[np.ndarray, np.ndarray]:
    frequency = target.sum(0)
    common = np.argsort(-frequency)[:COMMON]
    rare = np.ones(len(frequency), np.float32)
    rare[common] = 0
    together = csr_array(source.T @ target)
    likely = np.full((len(frequency), LIKELY), END)
    for piece in range(len(likely)):
        span = slice(*together.indptr[piece : piece + 2])
        others = together.indices[span]
        best = others[np.argsort(-(together.data[span] ** 2) / frequency[others] ** 0.5 * rare[others])[:LIKELY]]
        likely[piece, : len(best)] = best
    return common.astype(np.int16), likely.astype(np.int16)


def main(data: Path, out: Path) -> None:
    vocabulary, stored = load_vocabulary(data / "t5/spiece.model"), {}
    drawn: dict[str, list[tuple[str, str]]] = defaultdict(list)
    for pairs in map(Pairs, data.glob("pairs/*.tsv")):
        drawn[pairs.language] += [pairs.draw(True) for _ in range(min(2 * len(pairs), SAMPLES))]
    for language, sample in drawn.items():
        foreign, english = (
            occurrences(vocabulary.encode(list(s), num_threads=2), len(vocabulary)) for s in zip(*sample)
        )
        for name, sides in ((f"{language}-en", (foreign, english)), (f"en-{language}", (english, foreign))):
            stored[f"{name}.common"], stored[f"{name}.likely"] = tables(*sides)
    save_file(stored, out)


if __name__ == "__main__":
    main(*map(Path, sys.argv[1:]))
