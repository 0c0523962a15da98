"""Background work: extraction and retraining."""
