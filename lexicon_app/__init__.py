"""The Django project: one package for each thing that users handle."""
