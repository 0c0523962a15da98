"""Ranking as editors meet it: what their decisions have corrected, and suggestions for any word."""
