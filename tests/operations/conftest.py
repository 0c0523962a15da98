from tests.lexicon_app.conftest import bare, decide, member, project  # noqa: F401
