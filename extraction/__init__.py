"""Text in, ranked candidates out. This package knows nothing of Django or Celery."""
