"""convert.py FOLDER OUT: writes a Whisper model from Hugging Face's files in the format that whisper.cpp reads."""

import json
import struct
import sys
from pathlib import Path

import numpy as np

RENAMED = [
    ("model.", ""),
    (".layers.", ".blocks."),
    ("self_attn_layer_norm", "attn_ln"),
    ("encoder_attn_layer_norm", "cross_attn_ln"),
    ("final_layer_norm", "mlp_ln"),
    ("self_attn", "attn"),
    ("encoder_attn", "cross_attn"),
    ("q_proj", "query"),
    ("k_proj", "key"),
    ("v_proj", "value"),
    ("out_proj", "out"),
    ("fc1", "mlp.0"),
    ("fc2", "mlp.2"),
    ("encoder.layer_norm", "encoder.ln_post"),
    ("decoder.layer_norm", "decoder.ln"),
    ("embed_positions.weight", "positional_embedding"),
    ("embed_tokens", "token_embedding"),
]
SIZES = """vocab_size max_source_positions d_model encoder_attention_heads encoder_layers
    max_target_positions d_model decoder_attention_heads decoder_layers num_mel_bins"""


def numbers(*values: int) -> bytes:
    return struct.pack(f"<{len(values)}i", *values)


def tokens(vocabulary: dict[str, int]) -> bytes:
    # The vocabulary writes each unprintable byte as a letter from U+0100 on.
    printable = [*range(33, 127), *range(161, 173), *range(174, 256)]
    others = [byte for byte in range(256) if byte not in printable]
    byte_of = {chr(byte): byte for byte in printable} | {chr(256 + at): byte for at, byte in enumerate(others)}
    spelled = [bytes(byte_of[letter] for letter in token) for token in sorted(vocabulary, key=vocabulary.__getitem__)]
    return numbers(len(spelled)) + b"".join(numbers(len(token)) + token for token in spelled)


def tensor(name: str, values: np.ndarray) -> bytes:
    for old, new in RENAMED:
        name = name.replace(old, new)
    is_half = values.ndim > 1 and "positional" not in name
    if "conv" in name and name.endswith("bias"):
        values = values.reshape(-1, 1)
    header = numbers(values.ndim, len(name), is_half, *reversed(values.shape))
    return header + name.encode() + values.astype("<f2" if is_half else "<f4").tobytes()


def convert(folder: Path, out: Path) -> None:
    config, preprocessor, vocabulary = (
        json.loads((folder / f"{name}.json").read_bytes()) for name in ["config", "preprocessor_config", "vocab"]
    )
    filters = np.array(preprocessor["mel_filters"], "<f4")
    parts = [numbers(0x67676D6C, *(config[key] for key in SIZES.split()), 1)]
    parts += [numbers(*filters.shape), filters.tobytes(), tokens(vocabulary)]

    weights = memoryview((folder / "model.safetensors").read_bytes())
    data_start = 8 + int.from_bytes(weights[:8], "little")
    for name, entry in json.loads(bytes(weights[8:data_start])).items():
        if name.startswith("model."):
            start, end = (data_start + offset for offset in entry["data_offsets"])
            parts.append(tensor(name, np.frombuffer(weights[start:end], "<f4").reshape(entry["shape"])))
    out.write_bytes(b"".join(parts))


convert(*map(Path, sys.argv[1:]))
