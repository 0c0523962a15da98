"""Words and synsets as vectors, and finding the nearest."""
