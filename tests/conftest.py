import pytest
from django.conf import settings


def pytest_addoption(parser):
    parser.addoption("--no-skips", action="store_true", help="count a skipped test as a failure")


@pytest.hookimpl(wrapper=True)
def pytest_runtest_makereport(item):
    report = yield
    if report.skipped and item.config.getoption("--no-skips"):
        report.outcome = "failed"
    return report


@pytest.hookimpl(wrapper=True)
def pytest_make_collect_report(collector):
    report = yield
    if report.skipped and collector.config.getoption("--no-skips"):
        report.outcome = "failed"
    return report


def pytest_collection_modifyitems(config, items):
    # The longest files go first, so that no core is left to finish one alone.
    items.sort(key=lambda item: item.path.parent.name not in ("browser", "operations"))
    # On PostgreSQL, only the tests that use Django's database have anything new to show.
    if not settings.EMBEDDED_DATABASE:
        others = [item for item in items if not _uses_database(item) or item.get_closest_marker("sqlite")]
        config.hook.pytest_deselected(items=others)
        items[:] = [item for item in items if item not in others]


def _uses_database(item):
    return item.get_closest_marker("django_db") or {"db", "transactional_db"} & set(item.fixturenames)
