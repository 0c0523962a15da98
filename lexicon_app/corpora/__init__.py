"""Uploaded texts and their shards."""
