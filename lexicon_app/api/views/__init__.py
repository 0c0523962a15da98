"""A module for each kind of thing, with the shapes of its requests and answers. Docstrings go into the schema."""
