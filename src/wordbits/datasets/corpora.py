"""The corpora by name: whether one is here, and getting it ahead of time."""

from wordbits.datasets import persian_news, restaurant_reviews, sib_sentences, wine_reviews
from wordbits.datasets.cache import find

# The files that the chapters need of each.
CORPORA = {
    "wine": wine_reviews.FILES,
    "hamshahri": persian_news.FILES,
    "restaurants": restaurant_reviews.FILES,
    "sib200": sib_sentences.FILES,
}


def is_present(corpus: str) -> bool:
    """Whether the chapters can use this corpus without a download."""
    return all(map(find, CORPORA[corpus]))


def fetch(corpus: str, full: bool = False) -> None:
    """Download and check all that the chapters need of a corpus."""
    if corpus not in CORPORA:
        raise ValueError(f"There is no corpus called {corpus!r}. There are: {', '.join(CORPORA)}.")
    if corpus == "sib200":
        for language in sib_sentences.BOOK_LANGUAGES:
            sib_sentences.sib200(language)
    elif corpus == "restaurants":
        restaurant_reviews.restaurants()
    else:
        load = wine_reviews.wine if corpus == "wine" else persian_news.hamshahri
        for whole in {False, full}:
            load(whole)
