"""Makes the reader's spelling models from the word frequencies of the package wordfreq.

Usage: count_spelling.py OUT, which writes OUT/de.bin and so on

A model gives the cost of a letter after the letters before it in its word; a space begins and ends each word. It is
a pruned back-off n-gram model in a hash table, which main/engines/neural/inference/reading/spelling-model.ts reads.
"""

import gzip
import heapq
import math
import sys
from collections import Counter, defaultdict
from importlib.util import find_spec
from pathlib import Path

import msgpack
import numpy as np

from alphabet import CLASS

# Words counted, the longest n-gram, and n-grams kept. The embedded translator's languages get most.
SIZES = {"de": (200_000, 8, 130_000), "en": (70_000, 8, 70_000), "fr": (80_000, 8, 70_000), "ro": (40_000, 7, 35_000)}
OTHERS, OTHER_SIZE = "bg cs da el es fi hr hu it lt lv nl no pl pt ru sk sl sv tr uk".split(), (20_000, 5, 10_000)
WORDFREQ_NAMES = {"hr": "sh", "no": "nb"}
TEMPER = 0.75  # documents have more rare words than wordfreq's subtitles and tweets
STEPS_A_NAT, NO_BACKOFF, LOAD = 16, 64, 0.8


def frequencies(language: str, count: int) -> dict[str, float]:
    package, name = find_spec("wordfreq"), WORDFREQ_NAMES.get(language, language)
    assert package and package.origin, "wordfreq is not installed"
    path = min(Path(package.origin).parent.glob(f"data/*_{name}.msgpack.gz"))  # large before small
    _, *ranks = msgpack.unpackb(gzip.decompress(path.read_bytes()))
    words = [
        (word, 10 ** (-centibels / 100 * TEMPER))
        for centibels, rank in enumerate(ranks)
        for word in rank
        if word.isalpha() and all(map(CLASS.get, word))
    ][:count]
    return {word: weight / words[-1][1] for word, weight in words}


def fit(words: dict[str, float], order: int, most: int) -> dict[str, tuple[float, float]]:
    """Each kept n-gram's probability, by Witten and Bell, and its back-off weight as a context."""
    counts: dict[str, float] = defaultdict(float)
    for word, weight in words.items():
        padded = f" {word} "
        for end in range(2, len(padded) + 1):
            for start in range(max(0, end - order), end):
                counts[padded[start:end]] += weight
    totals: dict[str, float] = defaultdict(float)
    for gram, count in counts.items():
        totals[gram[:-1]] += count
    followers, chances = Counter(gram[:-1] for gram in counts), {"": 1 / len(CLASS)}
    for gram in sorted(counts, key=len):
        reserve = 6 * followers[gram[:-1]]
        chances[gram] = (counts[gram] + reserve * chances[gram[1:]]) / (totals[gram[:-1]] + reserve)

    def worth(gram: str) -> float:
        return counts[gram] * abs(math.log(chances[gram] / chances[gram[1:]]))

    kept = {gram for gram in counts if len(gram) == 1}
    for gram in heapq.nlargest(most, counts, key=worth):
        if len(kept) < most:  # with all its parts, so that a search can stop at its first miss
            kept.update(gram[start:end] for end in range(len(gram) + 1) for start in range(end))
    left: dict[str, float] = defaultdict(lambda: 1.0)
    left_below: dict[str, float] = defaultdict(lambda: 1.0)
    for gram in kept:
        left[gram[:-1]] -= chances[gram]
        left_below[gram[:-1]] -= chances[gram[1:]]
    return {gram: (chances[gram], max(left[gram], 1e-6) / max(left_below[gram], 1e-6)) for gram in sorted(kept)}


def table(model: dict[str, tuple[float, float]]) -> bytes:
    """Open addressing by FNV-1a, last letter first. A slot is 16 bits of the hash, a back-off cost and a cost."""

    def byte(chance: float, zero: int = 0) -> int:
        return min(255, max(0, zero + round(-math.log(chance) * STEPS_A_NAT)))

    slots = [0] * int(len(model) / LOAD)
    for gram, (chance, backoff) in model.items():
        hashed = 0x811C9DC5
        for letter in reversed(gram):
            hashed = (hashed ^ ord(letter)) * 0x01000193 & 0xFFFFFFFF
        at = hashed % len(slots)
        while slots[at]:
            at = (at + 1) % len(slots)
        slots[at] = (hashed >> 16 or 1) << 16 | byte(backoff, NO_BACKOFF) << 8 | byte(chance)
    return np.array(slots, "<u4").tobytes()


def main(out: str) -> None:
    Path(out).mkdir(exist_ok=True)
    for language, (words, order, most) in (SIZES | dict.fromkeys(OTHERS, OTHER_SIZE)).items():
        Path(out, f"{language}.bin").write_bytes(table(fit(frequencies(language, words), order, most)))


if __name__ == "__main__":
    main(*sys.argv[1:])
