"""Projects, their members and their base wordnets."""
