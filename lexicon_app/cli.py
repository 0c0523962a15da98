"""The `genus` command."""

import ctypes
import gc
import os
import platform
import sys
import tempfile
from importlib.metadata import version
from pathlib import Path

import django
from django.conf import settings
from django.core.exceptions import ImproperlyConfigured
from django.core.management import execute_from_command_line, find_commands, load_command_class

M_ARENA_MAX = -8
#: A command that is not named here is listed in the last group.
GROUPS = {
    "Start": ["serve", "worker"],
    "Work on a project": [
        "create_project", "add_corpus", "extract", "suggest", "import_decisions", "retrain", "evaluate", "export",
        "move_project",
    ],
    "Look after an installation": ["backup", "restore", "clean"],
}  # fmt: skip


def main() -> None:
    os.environ["DJANGO_SETTINGS_MODULE"] = "lexicon_app.settings"
    # Genus's own threads use the cores. BLAS's would spin beside them, and make a run several times slower.
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
    # Imports and tables of rows make objects by the million, and hardly any garbage that only a collection frees.
    gc.set_threshold(50_000)
    if platform.libc_ver()[0] == "glibc":
        # With a heap for each thread, what one has freed is of no use to the others, and a ranking takes a fifth more.
        ctypes.CDLL(None).mallopt(M_ARENA_MAX, 1)
    try:
        tempfile.tempdir = str(settings.FILE_UPLOAD_TEMP_DIR)
    except ImproperlyConfigured as error:
        sys.exit(str(error))
    except OSError as error:
        sys.exit(
            f"{error.filename or 'GENUS_HOME'}: {error.strerror}. Set GENUS_HOME to a folder that you can write in."
        )
    match sys.argv[1:]:
        case [] | ["--help" | "-h" | "help"]:
            print(_overview())
        case ["--version" | "version"]:
            print(f"Genus {version('genus')}")
        case arguments:
            execute_from_command_line(["genus", *arguments])
            # On its way out Python would search every module of spaCy and scikit-learn for garbage, several times.
            gc.freeze()


def _overview() -> str:
    django.setup()
    names = find_commands(str(Path(__file__).parent / "management"))
    groups = {title: list(members) for title, members in GROUPS.items()}
    list(groups.values())[-1].extend(sorted(set(names).difference(*GROUPS.values())))
    lines = ["usage: genus COMMAND [OPTIONS]", "", "Grow a wordnet from text. To begin, run: genus serve"]
    for title, members in groups.items():
        lines += ["", f"{title}:"]
        for name in members:
            summary = load_command_class("lexicon_app", name).help.partition(". ")[0].rstrip(".")
            lines.append(f"  {name:18}{summary}")
    lines += [
        "",
        "`genus COMMAND --help` gives a command's options.",
        "Django's commands work too, such as migrate, check and changepassword. `genus help --commands` lists all.",
        f"Your data is in {settings.GENUS_HOME}. GENUS_HOME chooses another folder.",
    ]
    return "\n".join(lines)
