"""Fits the network that weighs an example's vote against the model's own probabilities.

Usage: fit_trust.py ballots.jsonl trust.json. The ballots come from `npm run benchmark ballots`. Needs numpy.

A piece's weight is the model's probability, flattened, plus the weights of the ballots for it. The fit raises the
share of the reference's piece, at the steps where the model or an example proposed it.
"""

import json
import sys
from dataclasses import dataclass
from pathlib import Path

import numpy as np
from numpy.typing import NDArray

Array = NDArray[np.float64]
BALLOTS = 8
CANDIDATES = 12
UNITS = 16
ABSENT = -60.0


@dataclass
class Steps:
    evidence: Array
    """Per step, ballot and kind of evidence."""
    votes: Array
    """Per step, ballot and candidate: 1 where the ballot is for that candidate."""
    own: Array
    """Per step and candidate: the model's log probability."""
    wanted: Array
    jobs: NDArray[np.str_]
    held_back: NDArray[np.bool_]


def read(path: Path) -> Steps:
    rows = [json.loads(line) for line in path.read_text().splitlines()]
    rows = [row for row in rows if row["ballots"]]
    rows = [row for row in rows if any(c["piece"] == row["wanted"] for c in row["own"] + row["ballots"])]
    evidence = np.zeros((len(rows), BALLOTS, len(rows[0]["ballots"][0]["evidence"])))
    votes = np.zeros((len(rows), BALLOTS, CANDIDATES))
    own = np.full((len(rows), CANDIDATES), ABSENT)
    wanted = np.zeros_like(own)
    for step, row in enumerate(rows):
        candidates = {c["piece"]: c["logProbability"] for c in row["ballots"] + row["own"]}
        pieces = list(candidates)
        own[step, : len(pieces)] = list(candidates.values())
        wanted[step, pieces.index(row["wanted"])] = 1
        for place, ballot in enumerate(row["ballots"]):
            evidence[step, place] = ballot["evidence"]
            votes[step, place, pieces.index(ballot["piece"])] = 1
    jobs = np.array([row["job"] for row in rows])
    return Steps(evidence, votes, own, wanted, jobs, np.array([row["sentence"] % 5 == 0 for row in rows]))


def weigh(net: dict[str, Array], steps: Steps, chosen: NDArray[np.int64]) -> tuple[Array, Array, Array, Array]:
    hidden = np.tanh(steps.evidence[chosen] @ net["weights"] + net["biases"])
    ballots = np.exp(hidden @ net["shares"] + net["bias"])
    own = np.exp(net["flattening"] * steps.own[chosen])
    return hidden, ballots, own, own + np.einsum("sb,sbc->sc", ballots, steps.votes[chosen])


def gradients(net: dict[str, Array], steps: Steps, chosen: NDArray[np.int64]) -> dict[str, Array]:
    hidden, ballots, own, totals = weigh(net, steps, chosen)
    by_total = (1 / totals.sum(1, keepdims=True) - steps.wanted[chosen] / totals) / len(chosen)
    by_logit = np.einsum("sc,sbc->sb", by_total, steps.votes[chosen]) * ballots
    by_input = by_logit[..., None] * net["shares"] * (1 - hidden**2)
    return {
        "weights": np.einsum("sbe,sbu->eu", steps.evidence[chosen], by_input, optimize=True) + 1e-4 * net["weights"],
        "biases": by_input.sum((0, 1)),
        "shares": np.einsum("sb,sbu->u", by_logit, hidden),
        "bias": by_logit.sum(),
        "flattening": (by_total * own * steps.own[chosen]).sum(),
    }


def fit(steps: Steps, rounds: int = 4000) -> dict[str, Array]:
    """Adam, at a rate that falls to nothing."""
    random = np.random.default_rng(1)
    net = {
        "weights": random.normal(0, 0.15, (steps.evidence.shape[2], UNITS)),
        "biases": np.zeros(UNITS),
        "shares": random.normal(0, 0.3, UNITS),
        "bias": np.array(-3.0),
        "flattening": np.array(0.8),
    }
    means = {name: np.zeros_like(value) for name, value in net.items()}
    squares = dict(means)
    for done in range(1, rounds + 1):
        for name, gradient in gradients(net, steps, random.choice(np.flatnonzero(~steps.held_back), 512)).items():
            means[name] = 0.9 * means[name] + 0.1 * gradient
            squares[name] = 0.99 * squares[name] + 0.01 * gradient**2
            spread = np.sqrt(squares[name] / (1 - 0.99**done)) + 1e-8
            net[name] = net[name] - 0.02 * (1 - done / rounds) * means[name] / spread
    return net


def main(ballots: Path, out: Path) -> None:
    steps = read(ballots)
    # The fit needs evidence of like size, and the result is scaled back.
    cast = steps.evidence[steps.votes.any(2)]
    centre, scale = cast.mean(0), cast.std(0)
    steps.evidence = (steps.evidence - centre) / scale
    net = fit(steps)
    for job in np.unique(steps.jobs):
        chosen = np.flatnonzero(steps.held_back & (steps.jobs == job))
        *_, own, totals = weigh(net, steps, chosen)
        before, after = (np.mean(w.argmax(1) == steps.wanted[chosen].argmax(1)) for w in (own, totals))
        print(f"{job}: {before:.1%} of {len(chosen)} held-back pieces right alone, {after:.1%} with the vote")
    weights = net["weights"] / scale[:, None]
    units = [
        {"weights": own.round(3).tolist(), "bias": round(float(bias), 3), "share": round(float(share), 3)}
        for own, bias, share in zip(weights.T, net["biases"] - centre @ weights, net["shares"], strict=True)
    ]
    scalars = {name: round(float(net[name]), 3) for name in ("flattening", "bias")}
    out.write_text(json.dumps({**scalars, "units": units}))


if __name__ == "__main__":
    main(Path(sys.argv[1]), Path(sys.argv[2]))
