"""Background work: its stages, and the engine that does their steps."""
