"""The REST API, and the personal tokens that open it. It calls the same services as the pages."""
