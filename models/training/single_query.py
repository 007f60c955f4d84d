"""Attention of one query per row. PyTorch's kernels are tiled for many queries and waste most work here."""

import torch
import triton
import triton.language as tl
from torch import Tensor


@triton.jit(do_not_specialize=["length", "capacity", "by_row", "by_place", "by_head"])
# Triton compiles annotations into the signature, so the kernel has none.
def _kernel(queries, keys, values, bias, out, length, capacity, by_row, by_place, by_head):  # type: ignore[no-untyped-def]  # noqa: ANN001, ANN202
    row, head = (tl.program_id(0) // 8).to(tl.int64), tl.program_id(0) % 8
    lane = head * 64 + tl.arange(0, 64)
    query = tl.load(queries + row * 512 + lane).to(tl.float32)
    peak, total, mixed = tl.full([1], -1e30, tl.float32), tl.zeros([1], tl.float32), tl.zeros([64], tl.float32)
    for start in range(0, length, 16):
        place = start + tl.arange(0, 16)
        inside = place < length
        at = (row * capacity + place[:, None]) * 512 + lane[None, :]
        key = tl.load(keys + at, mask=inside[:, None], other=0.0).to(tl.float32)
        value = tl.load(values + at, mask=inside[:, None], other=0.0).to(tl.float32)
        score = tl.load(bias + row * by_row + place * by_place + head * by_head, mask=inside, other=-1e30)
        score += tl.sum(key * query[None, :], 1)
        highest = tl.maximum(peak, tl.max(score, 0))
        weight, kept = tl.exp(score - highest), tl.exp(peak - highest)
        mixed = mixed * kept + tl.sum(weight[:, None] * value, 0)
        total, peak = total * kept + tl.sum(weight, 0), highest
    tl.store(out + row * 512 + lane, (mixed / total).to(out.dtype.element_ty))


def attend_one(queries: Tensor, keys: Tensor, values: Tensor, bias: Tensor) -> Tensor:
    """[rows, 512] against the first places of [rows, capacity, 512]; `bias` is [rows or 1, places, 8 or 1]."""
    rows, length = len(queries), bias.shape[1]
    if not queries.is_cuda:
        query, key, value = (x.unflatten(2, (8, 64)) for x in (queries[:, None], keys[:, :length], values[:, :length]))
        return (((query * key).sum(3) + bias).softmax(1)[..., None] * value).sum(1).flatten(1)
    out, bias = torch.empty_like(queries), bias.expand(rows, length, 8)
    _kernel[(rows * 8,)](queries, keys, values, bias, out, length, keys.shape[1], *bias.stride(), num_warps=1)
    return out
