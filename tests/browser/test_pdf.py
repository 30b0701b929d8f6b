from io import BytesIO

from pypdf import PdfReader

from wordbits.publishing import chapters
from wordbits.publishing.pdf import chapter_pages, print_book
from wordbits.support.locations import ROOT


def test_the_printed_book_is_whole(page, site):
    printed = print_book(page, site)
    notebooks = [chapters.read(path) for path in chapters.chapter_paths(ROOT)]
    widgets = sum(len(chapters.explorer_outputs(notebook)) for notebook in notebooks)
    assert page.locator(".wb-explore .wb-frame").count() >= widgets
    assert page.locator(".math:not(:has(.katex)), input, select, textarea").count() == 0
    assert page.evaluate("[...document.images].every((image) => image.naturalWidth > 0)")
    solutions = sum(map(chapters.is_solution, (c for n in notebooks for c in n.cells)))
    assert page.locator("#solutions > h3").count() == solutions
    assert page.problems == []

    listed = [int(number) for number in page.locator(".wb-folio").all_inner_texts()]
    assert listed == chapter_pages(printed)
    assert (
        "Entropy and mutual information"
        in PdfReader(BytesIO(printed)).pages[listed[4] - 1].extract_text()
    )
