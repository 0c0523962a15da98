"""Browsing the wordnet as it stands."""
