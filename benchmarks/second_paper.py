"""The comparisons of Ortega-Mendoza, Villaseñor-Pineda and Montes-y-Gómez, in Spanish. See docs/studies.md."""

from dataclasses import replace

import numpy as np
import polars as pl

from benchmarks.harness import arguments, extracted, home_of, show_table
from extraction.evidence.bootstrap.votes import rank_instances
from extraction.ranking.job import Job

# The paper doesn't list its 25 seeds. These are model-written, and share no hypernym with the concepts.
SEEDS = """perro,animal caballo,animal hierro,metal oro,metal cobre,metal fútbol,deporte tenis,deporte inglés,idioma
    español,idioma latín,lengua maíz,cereal trigo,cereal guitarra,instrumento piano,instrumento oxígeno,gas
    hidrógeno,elemento carbono,elemento islam,religión cristianismo,religión física,ciencia química,ciencia
    manzana,fruta insulina,hormona glucosa,azúcar novela,género"""
CONCEPTS = "banco enfermedad felino profesión roca"
# Five concepts give few instances in a corpus, so the comparisons are repeated with more.
MORE_CONCEPTS = """planta árbol mineral proteína bebida alimento arma vehículo herramienta material sustancia compuesto
    molécula órgano mamífero ave pez insecto organismo técnica disciplina doctrina juego danza combustible ácido
    partícula trastorno droga dispositivo"""
SETTINGS = [
    (1, "usual", 3),
    (2, "usual", 3),
    (3, "usual", 3),
    (1, "f-measure", 1),
    (1, "f-measure", 2),
    (1, "f-measure", 3),
]


def main() -> None:
    options = arguments(__doc__).parse_args()
    with home_of(options) as home:
        from lexicon_app.runs.gathering import material_of

        for concepts in (CONCEPTS.split(), CONCEPTS.split() + MORE_CONCEPTS.split()):
            flags = [*(f"--seed={seed}" for seed in SEEDS.split()), *(f"--concept={concept}" for concept in concepts)]
            material = material_of(extracted(home, options, options.corpus, "--method=bootstrap", *flags))
            vocabulary, found, rows = Job(material).vocabulary, material.findings.pairs, []
            for pmi, start, iterations in SETTINGS:
                chosen = replace(material.options, pmi=pmi, start=start, iterations=iterations)
                ranked = rank_instances(found, material.findings.seeds.rows(), chosen).filter(
                    pl.col("other").is_in(concepts)
                )
                numbered = ranked.select(vocabulary.number(pl.col("word", "other")))
                # The wordnet can judge only the words that it has.
                right = vocabulary.are_hypernyms(numbered)[vocabulary.known[numbered["word"].to_numpy()]]
                precision = np.cumsum(right) / np.arange(1, len(right) + 1)
                tops = {f"top {n}": float(precision[n - 1]) for n in (10, 50, 100, 200) if n <= len(right)}
                average = float(precision[right].mean())
                rows.append(
                    {"pmi": pmi, "start": start, "iterations": iterations, **tops, "average precision": average}
                )
            counts = f"{found['pattern'].n_unique()} patterns, {len(ranked)} instances, {len(right)} of known words"
            show_table(f"{len(concepts)} concepts: {counts}, {right.sum()} right", pl.DataFrame(rows))
            show_table(
                "Instances",
                ranked.group_by("other").agg(pl.len(), pl.col("word").head(12).str.join(", ")).sort("other"),
            )


if __name__ == "__main__":
    main()
