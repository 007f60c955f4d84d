"""Fits a bridge to a reader that polish_reader.py has moved, without the translator.

A linear map from the new features back to the old ones is folded into the bridge's first layer.

Usage: refit_bridge.py DATA OLD_EYES.safetensors EYES.safetensors, which rewrites the last
"""

import sys
from pathlib import Path

import torch
import torch.nn.functional as F
from safetensors.torch import load_file, save_file
from torch import Tensor

from degrade import degrade
from reader import GLANCES, WIDTH, Reading, reader_of
from render import Typesetter
from texts import Prose

BATCHES, LINES = 40, 36


def matched_features(new: Reading, old: Reading) -> tuple[Tensor, Tensor]:
    """For each character of the new reading, both readers' features. The old one may emit it a frame away."""
    best = new.characters.argmax(2)
    lines, frames = ((best != 0) & (best != F.pad(best, (1, 0))[:, :-1])).nonzero().T
    near = (frames[:, None] + torch.tensor([0, -1, 1])).clamp(0, best.shape[1] - 1)
    chances = old.characters.softmax(2)[lines[:, None], near, best[lines, frames, None]]
    old_frames = near.gather(1, chances.argmax(1, keepdim=True))[:, 0]
    return new.features[lines, frames], old.features[lines, old_frames]


@torch.no_grad()
def main(data: str, old_eyes: str, eyes: str) -> None:
    typesetter, prose = Typesetter(Path(data, "fonts")), Prose(Path(data, "lines"))
    before, weights = load_file(old_eyes), load_file(eyes)
    old_reader, reader = reader_of(before), reader_of(weights)
    images = (degrade(prose.sample(typesetter, LINES), harsh=True) for _ in range(BATCHES))
    new, old = map(torch.cat, zip(*(matched_features(reader(image), old_reader(image)) for image in images)))
    # Without a bias, since zeros must go on meaning "not read from pixels".
    back = torch.linalg.solve(new.T @ new + torch.eye(WIDTH), new.T @ old)
    for name, guess in (("unfitted", new), ("fitted", new @ back)):
        print(f"{name}: {1 - (guess - old).square().mean() / old.var(0).mean():.1%} of the old features' variance")
    up = before["bridge.up.weight"].float()
    up[:, : GLANCES * WIDTH] = (up[:, : GLANCES * WIDTH].unflatten(1, (GLANCES, WIDTH)) @ back.T).flatten(1)
    save_file(weights | {"bridge.up.weight": up.half()}, eyes)


if __name__ == "__main__":
    main(*sys.argv[1:])
