"""What SQLite and PostgreSQL would do differently if left to themselves."""

from lexicon_app.review.wordnet import LivingWordnet


def test_a_word_is_found_by_its_first_letters_however_the_database_sorts_text(bare, decide):
    decide("accept", "oyster knife", "knife")
    for start in ("oys", "oyster k"):
        assert ("oyster knife",) in [synset.words for synset in LivingWordnet(bare).search(start, 10)]
