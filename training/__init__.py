"""Rebuilding the model that ships with Genus. docs/training.md describes it."""
