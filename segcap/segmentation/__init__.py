"""Panoptic segmentation of keyframes, and tracking between them."""
