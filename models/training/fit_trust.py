"""Fits the network that weighs an example's vote against the model's own probabilities.

Usage: fit_trust.py ballots.jsonl trust.json. The ballots come from `npm run benchmark ballots`. Needs numpy.

A piece's weight is the model's probability, flattened, plus the weight of the ballot for it, if there is one. The fit
raises the share of the reference's piece. All pieces that nobody proposed count as one candidate, the first.
"""

import base64
import json
import sys
from dataclasses import dataclass
from itertools import pairwise
from pathlib import Path

import numpy as np
from numpy.typing import NDArray

Array = NDArray[np.float32]
Indices = NDArray[np.int64]
CANDIDATES = 11
UNITS = (32, 16, 1)
ABSENT = -60.0
FLATTENING = 0.8
DECAY = 1e-3


@dataclass
class Steps:
    evidence: Array
    """Per ballot and kind of evidence."""
    ballots: Indices
    """Per step and candidate: the number of its ballot, or -1."""
    own: Array
    """Per step and candidate: the model's log probability."""
    wanted: Indices
    weights: Array
    """How many steps each stands for."""
    jobs: NDArray[np.str_]
    held_back: NDArray[np.bool_]


def read(path: Path) -> Steps:
    with path.open() as lines:
        rows = [row for row in map(json.loads, lines) if row["ballots"]]
    ballots = np.full((len(rows), CANDIDATES), -1)
    own = np.full((len(rows), CANDIDATES), ABSENT, np.float32)
    cast = 0
    for step, row in enumerate(rows):
        listed, count = len(row["own"]), row["ballots"]
        own[step, :listed] = row["own"]
        ballots[step, listed - count : listed] = range(cast, cast + count)
        cast += count
    evidence = np.frombuffer(b"".join(base64.b64decode(row["evidence"]) for row in rows), np.float16)
    wanted, weights, jobs, sentences = (np.array([r[k] for r in rows]) for k in ("wanted", "weight", "job", "sentence"))
    return Steps(evidence.reshape(cast, -1).astype(np.float32), ballots, own, wanted, weights, jobs, sentences % 6 == 0)


def weigh(layers: list[Array], steps: Steps, chosen: Indices) -> tuple[list[Array], Array]:
    """Each layer's input and the ballots' weights, and then each candidate's total. A layer's first row is its bias."""
    is_cast = steps.ballots[chosen] >= 0
    values = [steps.evidence[steps.ballots[chosen][is_cast]]]
    for layer in layers:
        result = values[-1] @ layer[1:] + layer[0]
        values.append(np.exp(result.clip(-40, 20)) if layer is layers[-1] else result.clip(0))
    totals = np.exp(FLATTENING * steps.own[chosen])
    totals[is_cast] += values[-1][:, 0]
    return values, totals


def gradients(layers: list[Array], steps: Steps, chosen: Indices) -> list[Array]:
    values, totals = weigh(layers, steps, chosen)
    is_wanted = np.arange(CANDIDATES) == steps.wanted[chosen, None]
    by_total = (1 / totals.sum(1, keepdims=True) - is_wanted / totals) * steps.weights[chosen, None] / len(chosen)
    by_result = by_total[steps.ballots[chosen] >= 0][:, None].astype(np.float32) * values.pop()
    found = []
    for layer, given in zip(layers[::-1], values[::-1], strict=True):
        found.append(np.vstack([by_result.sum(0), given.T @ by_result + DECAY * layer[1:]]))
        by_result = by_result @ layer[1:].T * (given > 0)
    return found[::-1]


def fit(steps: Steps, rounds: int = 6000) -> list[Array]:
    """Adam, at a rate that falls to nothing."""
    random = np.random.default_rng(1)
    sizes = pairwise((steps.evidence.shape[1], *UNITS))
    layers = [random.normal(0, inputs**-0.5, (inputs + 1, units)).astype(np.float32) for inputs, units in sizes]
    layers[-1][0] = -4
    means, squares = ([np.zeros_like(layer) for layer in layers] for _ in range(2))
    open_steps = np.flatnonzero(~steps.held_back)
    for done in range(1, rounds + 1):
        for at, gradient in enumerate(gradients(layers, steps, random.choice(open_steps, 512))):
            means[at] = 0.9 * means[at] + 0.1 * gradient
            squares[at] = 0.99 * squares[at] + 0.01 * gradient**2
            spread = np.sqrt(squares[at] / (1 - 0.99**done)) + 1e-8
            layers[at] -= 0.01 * (1 - done / rounds) * means[at] / spread
    return layers


def main(ballots: Path, out: Path) -> None:
    steps = read(ballots)
    # The fit needs evidence of like size, and the result is scaled back.
    centre, scale = steps.evidence.mean(0, np.float64), steps.evidence.std(0, np.float64)
    steps.evidence = ((steps.evidence - centre) / scale).astype(np.float32)
    layers = fit(steps)
    for job in np.unique(steps.jobs):
        chosen = np.flatnonzero(steps.held_back & (steps.jobs == job))
        before, after = (
            np.average(totals[:, 1:].argmax(1) + 1 == steps.wanted[chosen], weights=steps.weights[chosen])
            for totals in (steps.own[chosen], weigh(layers, steps, chosen)[1])
        )
        print(f"{job}: {before:.1%} of held-back pieces right alone, {after:.1%} with the vote")
    layers[0][1:] /= scale[:, None]
    layers[0][0] -= centre @ layers[0][1:]
    rounded = [layer.T.astype(np.float64).round(3).tolist() for layer in layers]
    out.write_text(json.dumps({"flattening": FLATTENING, "layers": rounded}))


if __name__ == "__main__":
    main(Path(sys.argv[1]), Path(sys.argv[2]))
