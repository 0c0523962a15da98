"""Wordnets: WN-LMF in and out, an index on disk, and the taxonomy in memory."""
