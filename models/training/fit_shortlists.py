"""Chooses each language's common pieces, and fits the gate that says when the others must be scored too.

Usage: fit_shortlists.py STATES MODEL. STATES is the folder that `npm run benchmark decoder-states` writes into.

From the decoder's state and the best common piece's logit, the gate estimates by how much the best of the others
would beat that piece. Its bias is then raised until it misses few enough on states that it was not fitted to.
"""

import json
import sys
from pathlib import Path

import numpy as np
import torch
from safetensors.torch import save_file
from torch import Tensor, nn

from weights import load_weights

COMMON = {"en": 6144, "de": 4608, "fr": 4096, "ro": 3584}
HIDDEN = 128
EPOCHS = 10
BATCH = 512
HELD_BACK = 0.15
MISSED = 1 / 3000
"""The share of all steps at which a piece outside the list may be the best unnoticed."""
SPARE = 0.6
"""Raises the doubt further, for text unlike any that the gate has seen."""
FLATTENING = 1.5
"""Counting at a higher temperature credits the pieces that a larger sample would have used."""


def common_pieces(states: Tensor, table: Tensor, count: int, marks: list[int]) -> Tensor:
    uses = torch.zeros(len(table))
    for part in states.split(BATCH):
        uses += ((part.bfloat16() @ table.T).float() / FLATTENING).softmax(1).sum(0)
    uses[marks] = torch.inf
    return uses.topk(count).indices.sort().values


def peaks(states: Tensor, table: Tensor) -> Tensor:
    return torch.cat([(part.bfloat16() @ table.T).amax(1).float() for part in states.split(BATCH)])


def fit_gate(inputs: Tensor, margins: Tensor) -> tuple[nn.Linear, nn.Linear]:
    """The last layer's first output is the margin. The second is its spread, which serves only the fit."""
    mean, spread, level = inputs.mean(0), inputs.std(0), margins.mean()
    # One input among hundreds would learn too slowly.
    spread[-1] /= 4
    hidden, last = nn.Linear(inputs.shape[1], HIDDEN), nn.Linear(HIDDEN, 2)
    gate = nn.Sequential(hidden, nn.ReLU(), last)
    optimizer = torch.optim.AdamW(gate.parameters(), weight_decay=0.1)
    schedule = torch.optim.lr_scheduler.OneCycleLR(optimizer, 4e-3, EPOCHS * -(-len(inputs) // BATCH))
    for _ in range(EPOCHS):
        for rows in torch.randperm(len(inputs)).split(BATCH):
            guess, log_spread = gate((inputs[rows] - mean) / spread).T
            loss = (log_spread + ((guess + level - margins[rows]) / log_spread.exp()) ** 2 / 2).mean()
            optimizer.zero_grad()
            loss.backward()
            nn.utils.clip_grad_norm_(gate.parameters(), 1)
            optimizer.step()
            schedule.step()
    gate.requires_grad_(False)
    hidden.weight.div_(spread)
    hidden.bias.sub_(hidden.weight @ mean)
    last.bias.add_(level)
    return hidden, last


def fit(language: str, states: Tensor, table: Tensor, marks: list[int]) -> dict[str, Tensor]:
    blocks = torch.arange(len(states)) // BATCH
    is_held = torch.rand(int(blocks[-1]) + 1)[blocks] < HELD_BACK
    pieces = common_pieces(states[~is_held][::2], table, COMMON[language], marks)
    is_common = torch.zeros(len(table), dtype=torch.bool).index_fill(0, pieces, True)
    best, others = peaks(states, table[is_common]), peaks(states, table[~is_common])
    inputs, margins = torch.cat([states, best[:, None]], 1), others - best
    hidden, last = fit_gate(inputs[~is_held], margins[~is_held])
    doubt, is_rare = last(hidden(inputs[is_held]).relu())[:, 0], margins[is_held] > 0
    shift = SPARE - doubt[is_rare].sort().values[int(MISSED * len(doubt))]
    rare, doubted = is_rare.float().mean(), (doubt + shift >= 0).float().mean()
    print(f"{language}: the best piece is not listed at {rare:.1%} of steps, and the gate doubts {doubted:.1%}")
    return {
        "pieces": pieces.float(),
        "from_state": hidden.weight[:, :-1].half(),
        "from_best": hidden.weight[:, -1].clone(),
        "hidden_bias": hidden.bias.data,
        "doubt": last.weight[0].clone(),
        "doubt_bias": last.bias[:1] + shift,
    }


def main(folder: Path, model: Path) -> None:
    torch.manual_seed(0)
    config = json.loads((model / "config.json").read_text())
    vocabulary = [text for text, _ in json.loads((model / "tokenizer.json").read_text())["model"]["vocab"]]
    marks = [vocabulary.index(mark) for mark in config["placeholders"]]
    table = load_weights(model / "translator.safetensors")["shared.weight"].bfloat16()
    stored: dict[str, Tensor] = {}
    for language in config["target_tags"]:
        halves = np.fromfile(folder / f"states.{language}.f16", np.float16)
        states = torch.from_numpy(halves).view(-1, config["d_model"]).float()
        stored |= {f"{language}.{name}": values for name, values in fit(language, states, table, marks).items()}
    save_file(stored, model / "shortlists.safetensors")


if __name__ == "__main__":
    main(*map(Path, sys.argv[1:]))
