"""Candidates, and the decisions that editors make about them."""
