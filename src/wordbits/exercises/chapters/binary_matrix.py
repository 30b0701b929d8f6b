"""Exercises of "From words to a binary matrix"."""

from wordbits.exercises.kinds import Choice, Code, Number
from wordbits.text.tokens import tokenize

ones_in_row = Number(
    len({"fox", "hen", "dog"}),
    tolerance=0,
    mistakes={
        1: "Capitals make no difference: the tokeniser turns “Fox” and “DOG” into lower case.",
        4: "One too many. The second hen adds nothing, and “goose” and “saw” have no column.",
        5: "You counted every animal. A word gets at most one 1, and only if it has a column.",
    },
    hint="List the tokens, cross out the repeats, and keep those that are in the vocabulary.",
    praise="Fox, hen and dog. The goose is invisible.",
)

TEXTS = ["A hen, a hen and a fox", "And then an owl", "Hen!", "The hen ran", "One fox"]
document_frequency = Code(
    lambda word, texts: sum(word in tokenize(text) for text in texts),
    cases=[("hen", TEXTS), ("fox", TEXTS), ("an", TEXTS), ("a", TEXTS), ("elk", TEXTS)],
    mistakes={
        lambda word, texts: sum(tokenize(text).count(word) for text in texts): (
            "You counted every occurrence. A document counts once, however often it has the word."
        ),
        lambda word, texts: sum(word in text for text in texts): (
            "You searched the raw text, which finds “hen” in “then” and misses “Hen”. Use tokens."
        ),
        lambda word, texts: sum(word in text.lower() for text in texts): (
            "You searched inside the text, which finds “hen” in “then”. Look among the tokens."
        ),
        lambda word, texts: sum(word in text.lower().split() for text in texts): (
            "Splitting at spaces leaves the punctuation on “hen!”. Use wb.tokenize."
        ),
    },
)

same_row = Choice(
    "b",
    {
        "a": "With no stop list, “not” has a column, and only one of these has a 1 in it.",
        "b": "Opposite verdicts, and the same three words.",
        "c": "They share “very”, but “good” and “bad” each have a column of their own.",
    },
)
