"""Usage: train_reader.py DATA OUT.safetensors SECONDS [START.safetensors]"""

import sys
import time
from pathlib import Path

import torch
from safetensors.torch import load_file, save_file
from torch import Tensor

from degrade import degrade
from optimize import Optimizer, choose_device
from reader import Block, Reader, reading_losses
from render import Typesetter
from texts import Prose


def reader_rates(reader: Reader, rate: float) -> tuple[list[tuple[Tensor, float]], list[tuple[Tensor, float]]]:
    blocks = [block for block in reader.blocks if isinstance(block, Block)]
    hidden = [reader.project.weight, *(layer.weight for b in blocks for layer in (b.up, b.down))]
    others = [p for p in reader.parameters() if all(p is not h for h in hidden)]
    return [(p, rate * 0.3) for p in hidden], [(p, rate) for p in others]


def main(data: str, out: str, seconds: str, start: str = "") -> None:
    device = choose_device()
    typesetter, prose = Typesetter(Path(data, "fonts")), Prose(Path(data, "lines"))
    reader = Reader().to(memory_format=torch.channels_last)
    if start:
        reader.load_state_dict({k: v.float() for k, v in load_file(start).items()})
    optimizer = Optimizer(*reader_rates(reader, 3e-3))
    read = torch.compile(reader, disable=device == "cpu")
    step, began, progress = 0, time.time(), 0.0
    while progress < 1:
        lines = prose.sample(typesetter, 768 if device == "cuda" else 8)
        image = degrade(lines)
        with torch.autocast(device, torch.bfloat16):
            reading = read(image)
        losses = reading_losses(reading, lines)
        losses.sum().backward()
        step += 1
        optimizer.step(min(step / 60, 1, (1 - progress) / 0.7))
        began = time.time() if step == 1 else began  # compiling is not training
        progress = (time.time() - began) / float(seconds)
        if step % 250 == 1 or progress >= 1:
            print(f"reader step {step} at {progress:.0%}: {losses.detach().cpu().numpy().round(4)}", flush=True)
    save_file({k: v.contiguous() for k, v in reader.state_dict().items()}, out)


if __name__ == "__main__":
    main(*sys.argv[1:])
