"""The pages on which editors decide, and look back on what they decided."""
