import subprocess
import sys


def imported_by(code):
    program = f"import sys\ntry:\n {code}\nfinally:\n print(*sys.modules, file=sys.stderr)"
    return set(
        subprocess.run([sys.executable, "-c", program], capture_output=True, text=True, check=True).stderr.split()
    )


def test_extraction_imports_neither_django_nor_celery():
    modules = imported_by(
        "import extraction as e, pkgutil;[__import__(m.name) for m in pkgutil.walk_packages(e.__path__, 'extraction.')]"
    )
    assert "extraction.ranking.pipeline" in modules
    assert not modules & {"django", "celery"}


def test_the_web_server_loads_no_heavy_library():
    modules = imported_by(
        "import os; os.environ['DJANGO_SETTINGS_MODULE'] = 'lexicon_app.settings';"
        "import lexicon_app.wsgi, lexicon_app.urls"
    )
    assert "lexicon_app.review.views" in modules
    assert not modules & {"spacy", "sklearn", "polars", "onnxruntime"}
