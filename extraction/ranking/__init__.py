"""From evidence to a ranked list of candidates."""
