"""A wordnet and its accepted additions as sparse matrices, for ranking."""

from collections.abc import Collection, Sequence
from functools import cached_property, lru_cache
from pathlib import Path

import numpy as np
import polars as pl
from scipy import sparse

from extraction.arrays import Floats, Ints, Matrix, matrix
from extraction.wordnet.additions import MINTED, Addition, Relation
from extraction.wordnet.index import WordnetIndex, word_key

Row = tuple[str | int, ...]


class Taxonomy:
    """Synsets are numbered by their row in `synsets`.

    synsets: id, lemma (its first word, or ""), gloss, instance, borrowed (its words are a lender's)
    senses:  key, lemma, synset, base (0 if an editor added it), rank (1 is the word's commonest sense)
    """

    def __init__(self, index: WordnetIndex, additions: Sequence[Addition] = (), hidden: Collection[str] = ()) -> None:
        """The words whose keys are `hidden` are left out, for cross-validation."""
        self.index = index
        synsets, senses, links = list[Row](), list[Row](), list[Row]()
        for added in additions:
            ends = [(added.word, added.word_synset, added.relation == Relation.INSTANCE)]
            if added.target_synset.startswith(MINTED):
                ends.insert(0, (added.target, added.target_synset, False))
            for lemma, synset, instance in ends:
                senses.append((word_key(lemma), lemma, synset, 0))
                if synset.startswith(MINTED):
                    synsets.append((synset, lemma, "", instance, False))
            if added.relation != Relation.SYNONYM:
                links.append((added.word_synset, added.target_synset))
        base = base_tables(index)
        all_synsets, all_senses, edges = (
            pl.concat([table, pl.DataFrame(rows, table.schema, orient="row")])
            for table, rows in zip(base, (synsets, senses, links), strict=True)
        )
        self.synsets = all_synsets.unique("id", keep="first", maintain_order=True).with_columns(
            pl.col("lemma").str.replace("\t.*", ""), pl.col("instance", "borrowed").cast(pl.Boolean)
        )
        self.senses = (
            all_senses.unique(["key", "synset"], keep="first", maintain_order=True)
            .with_columns(self.number(pl.col("synset")), rank=pl.int_range(1, pl.len() + 1).over("key"))
            .drop_nulls()
        )
        edges = edges.unique().select(self.number(pl.col("child")), self.number(pl.col("parent"))).drop_nulls()
        if hidden:
            edges = self._hide(hidden, edges)
        #: A row for each synset, with a 1 at each of its parents.
        self.parents = matrix(edges["child"], edges["parent"], 1, (len(self), len(self)))

    def _hide(self, keys: Collection[str], edges: pl.DataFrame) -> pl.DataFrame:
        """A synset that loses its last word loses its gloss, and its place too unless it has hyponyms."""
        gone = pl.col("key").is_in(list(keys))
        touched = self.senses.filter(gone)["synset"].implode()
        self.senses = self.senses.filter(~gone)
        left = self.senses.unique("synset", keep="first")
        number = pl.int_range(pl.len(), dtype=pl.Int32)
        other_word = number.replace_strict(left["synset"], left["lemma"], default="", return_dtype=pl.String)
        emptied = self.synsets.select(number.is_in(touched) & (other_word == "")).to_series()
        self.synsets = self.synsets.with_columns(
            lemma=pl.when(number.is_in(touched)).then(other_word).otherwise("lemma"),
            gloss=pl.when(emptied).then(pl.lit("")).otherwise("gloss"),
        )
        return edges.filter(~emptied.gather(edges["child"]) | pl.col("child").is_in(edges["parent"].implode()))

    def __len__(self) -> int:
        return len(self.synsets)

    def number(self, synset_id: pl.Expr) -> pl.Expr:
        """Synset ids as row numbers, and null for an unknown id."""
        return synset_id.replace_strict(self.synsets["id"], np.arange(len(self)), default=None, return_dtype=pl.Int32)

    @cached_property
    def lineage(self) -> Matrix:
        """A row for each synset, with a 1 at itself and at every ancestor. A cycle in the wordnet does no harm."""
        reached = sparse.eye_array(len(self), dtype=np.float32, format="csr")
        frontier = reached
        while frontier.nnz:
            step = (frontier @ self.parents).sign()
            frontier = step - step.multiply(reached)
            reached = reached + frontier
        reached.sort_indices()
        return reached

    @cached_property
    def grandparents(self) -> Matrix:
        """Ancestors two or three steps up."""
        second = self.parents @ self.parents
        return (second + second @ self.parents).sign()

    @cached_property
    def descendants(self) -> Ints:
        return np.bincount(self.lineage.indices, minlength=len(self)) - 1

    @cached_property
    def specificity(self) -> Floats:
        """From 0 for a synset above all others to 1 for a leaf."""
        return (1 - np.log1p(self.descendants) / np.log(len(self) + 2)).astype(np.float32)


def base_tables(index: WordnetIndex) -> list[pl.DataFrame]:
    """The index's synsets, senses and links. Every stage of a run needs them, and so does each retraining."""
    return _read(index.path, index.path.stat().st_mtime_ns)


@lru_cache(maxsize=1)
def _read(path: Path, modified: int) -> list[pl.DataFrame]:
    index, text, flag = WordnetIndex(path), pl.String, pl.Int8
    queries = {
        "SELECT id, words, gloss, instance, words_from != '' FROM synset ORDER BY id": pl.Schema(
            {"id": text, "lemma": text, "gloss": text, "instance": flag, "borrowed": flag}
        ),
        "SELECT key, lemma, synset, 1 FROM sense ORDER BY key, rank": pl.Schema(
            {"key": text, "lemma": text, "synset": text, "base": flag}
        ),
        "SELECT child, parent FROM link": pl.Schema({"child": text, "parent": text}),
    }
    return [pl.DataFrame(index.rows(query), schema, orient="row") for query, schema in queries.items()]
