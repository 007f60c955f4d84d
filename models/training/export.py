"""Adds the tokenizer and the configuration to a folder of trained weights, which makes it a model for --model.

Usage: export.py T5_SPIECE.model MODEL
"""

import json
import sys
from pathlib import Path

import torch
from safetensors.torch import load_file
from sentencepiece import SentencePieceProcessor
from tokenizers import Tokenizer, decoders, models, normalizers, pre_tokenizers

from alphabet import ALPHABET
from reader import GLANCES, Bridge, Reader
from render import HEIGHT, STRIDE, STYLES
from vocabulary import END, HINT_CLOSE, HINT_OPEN, PAD, PLACEHOLDERS, TAG, UNKNOWN, load_vocabulary


def load_eyes(path: Path) -> tuple[Reader, Bridge]:
    reader, bridge = Reader().eval(), Bridge().eval()
    torch.nn.ModuleDict({"reader": reader, "bridge": bridge}).load_state_dict(load_file(path))
    return reader, bridge


def tokenizer(vocabulary: SentencePieceProcessor) -> Tokenizer:
    """Control pieces get a name with a space in it, so that no text can spell them."""
    pieces = [
        (f"{vocabulary.id_to_piece(n)} ", 0.0) if vocabulary.is_control(n) or n == UNKNOWN
        else (vocabulary.id_to_piece(n), vocabulary.get_score(n))
        for n in range(len(vocabulary))
    ]  # fmt: skip
    built = Tokenizer(models.Unigram(pieces, UNKNOWN))
    built.normalizer, built.pre_tokenizer, built.decoder = (
        normalizers.NFC(),
        pre_tokenizers.Metaspace(),
        decoders.Metaspace(),
    )
    return built


def main(spiece: Path, folder: Path) -> None:
    vocabulary = load_vocabulary(spiece)
    tokenizer(vocabulary).save(str(folder / "tokenizer.json"), pretty=False)
    config = {
        "model_type": "t5", "d_model": 512, "d_kv": 64, "d_ff": 2048, "num_heads": 8,
        "num_layers": 6, "num_decoder_layers": 3, "vocab_size": len(vocabulary),
        "feed_forward_proj": "relu", "layer_norm_epsilon": 1e-6, "tie_word_embeddings": True,
        "relative_attention_num_buckets": 32, "relative_attention_max_distance": 128,
        "pad_token_id": PAD, "eos_token_id": END, "decoder_start_token_id": PAD,
        "target_tags": TAG, "placeholders": PLACEHOLDERS, "hint_marks": HINT_OPEN + HINT_CLOSE,
        "alignment": {"layer": 1, "heads": [0, 1, 2, 4]},
        "reader": {"height": HEIGHT, "stride": STRIDE, "styles": STYLES, "glances": GLANCES, "alphabet": ALPHABET},
    }  # fmt: skip
    (folder / "config.json").write_text(json.dumps(config, ensure_ascii=False, indent=1) + "\n")


if __name__ == "__main__":
    main(*map(Path, sys.argv[1:]))
