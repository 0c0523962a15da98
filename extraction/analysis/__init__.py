"""Tokens, word classes, noun phrases and lemmas."""
