"""A set of named tables that is saved and loaded as one folder."""

import shutil
import tempfile
from dataclasses import dataclass, fields
from pathlib import Path
from typing import Self

import polars as pl


@dataclass(frozen=True)
class Tables:
    """Subclasses declare DataFrame fields. A folder that exists is complete."""

    def save(self, folder: Path) -> None:
        folder.parent.mkdir(parents=True, exist_ok=True)
        scratch = Path(tempfile.mkdtemp(dir=folder.parent, prefix="."))
        try:
            for field in fields(self):
                getattr(self, field.name).write_parquet(
                    scratch / f"{field.name}.parquet", compression="lz4", statistics=False
                )
            scratch.chmod(folder.parent.stat().st_mode)
            scratch.rename(folder)
        except OSError:
            # Another worker that was given the same job got there first.
            if not folder.exists():
                raise
        finally:
            shutil.rmtree(scratch, ignore_errors=True)

    @classmethod
    def load(cls, folder: Path) -> Self:
        return cls(**{field.name: cls.read(folder, field.name) for field in fields(cls)})

    @staticmethod
    def read(folder: Path, table: str, columns: list[str] | None = None) -> pl.DataFrame:
        return pl.read_parquet(folder / f"{table}.parquet", columns=columns, glob=False)
