"""Muon for hidden matrices and AdamW for the rest, with steps relative to each tensor's size."""

from collections import defaultdict
from collections.abc import Iterable
from typing import cast

import torch
from torch import Tensor


def _orthogonalize(x: Tensor) -> Tensor:
    """Newton-Schulz iteration on a stack of matrices; the result has unit mean square."""
    tall = x.shape[1] > x.shape[2]
    x = x.mT if tall else x
    x = x / (x.norm(dim=(1, 2), keepdim=True) + 1e-12)
    x = x.bfloat16() if x.is_cuda or torch.cpu._is_avx512_bf16_supported() else x  # other CPUs emulate it, slowly
    for _ in range(5):
        gram = x @ x.mT
        x = 3.4445 * x + (-4.775 * gram + 2.0315 * gram @ gram) @ x
    return (x.mT if tall else x).float() * x.shape[2] ** 0.5


class Optimizer:
    def __init__(self, matrices: Iterable[tuple[Tensor, float]], others: Iterable[tuple[Tensor, float]]) -> None:
        """Both arguments pair a tensor with its peak learning rate."""
        stacks, groups = defaultdict(list), defaultdict(list)
        for matrix, rate in matrices:
            stacks[matrix.shape].append((matrix, rate))
        for tensor, rate in others:
            groups[float(f"{rate:.0e}")].append(tensor)
        self.stacks = [
            ([m for m, _ in stack], torch.tensor([r for _, r in stack])[:, None, None], torch.zeros(len(stack), *shape))
            for shape, stack in stacks.items()
        ]
        self.adam = torch.optim.AdamW(
            [{"params": tensors, "peak": rate} for rate, tensors in groups.items()],
            betas=(0.9, 0.98), eps=1e-12, weight_decay=0, fused=True,
        )  # fmt: skip
        self.tensors = [t for group in [*groups.values(), *(s[0] for s in self.stacks)] for t in group]

    @torch.no_grad()
    def step(self, share: float) -> None:
        """Applies and clears the gradients, at `share` of the peak learning rates."""
        torch.nn.utils.clip_grad_norm_(self.tensors, 1.0)
        for matrices, rates, momentum in self.stacks:
            gradient = torch.stack([cast(Tensor, matrix.grad) for matrix in matrices])
            momentum.lerp_(gradient, 0.05)
            update = _orthogonalize(gradient.lerp_(momentum, 0.95)) * rates * share
            torch._foreach_sub_(matrices, list(update.contiguous()))
        for group in self.adam.param_groups:
            group["lr"] = group["peak"] * share
        self.adam.step()
        for tensor in self.tensors:
            tensor.grad = None


def choose_device() -> str:
    device = "cuda" if torch.cuda.is_available() else "cpu"
    torch.set_default_device(device)
    torch.backends.cudnn.benchmark = True
    return device
