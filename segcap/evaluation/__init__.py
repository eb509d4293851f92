"""Scores the shipped pipeline on labelled data."""
