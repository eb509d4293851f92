"""Mixed precision for training."""

import torch


def autocast(device: str) -> torch.autocast:
    """bf16 is faster only where the hardware has it."""
    has_bf16 = device == "cuda" or torch.cpu._is_avx512_bf16_supported()
    return torch.autocast(device, torch.bfloat16, has_bf16)
