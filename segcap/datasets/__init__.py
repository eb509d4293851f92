"""Readers of labelled data sets, for training and scoring."""
