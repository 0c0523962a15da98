"""The method of Ortega-Mendoza, Villaseñor-Pineda and Montes-y-Gómez. It needs no tagger and no wordnet."""
