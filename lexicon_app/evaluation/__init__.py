"""Cross-validation of the methods on a project's own wordnet."""
