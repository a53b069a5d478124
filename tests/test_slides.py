"""Where lessons break into slides, and how their cells are fitted."""

from nbformat.v4 import new_code_cell, new_markdown_cell, new_output

from lessons.launcher.slides import IN_A_DECK, STYLES, mark_slides, split_at_headings

STILL = [new_output("display_data", {"text/html": "<img>"})]


def slide_types(cells):
    mark_slides(cells)
    return [cell.metadata.slideshow.slide_type for cell in cells]


def test_a_view_or_an_exercise_shares_a_slide_with_the_prose_before_it():
    lesson = [
        (new_markdown_cell("# Title"), "slide"),
        (new_code_cell("import lessons"), "fragment"),
        (new_markdown_cell("Drag it."), "slide"),
        (new_code_cell("explore(a)", outputs=STILL), "fragment"),
        (new_code_cell("explore(b)", outputs=STILL), "slide"),
        (new_markdown_cell("## Part"), "slide"),
        (new_markdown_cell("### Write it"), "slide"),
        (new_code_cell("def f(): ..."), "fragment"),
        (new_code_cell("check(f)"), "fragment"),
        (new_markdown_cell("Too much to share a slide with a view. " * 50), "slide"),
        (new_code_cell("explore(c)", outputs=STILL), "slide"),
        (new_markdown_cell("So now you know. " * 150), "slide"),
        (new_markdown_cell("And there is more. " * 150), "slide"),
    ]
    assert slide_types([cell for cell, _ in lesson]) == [kind for _, kind in lesson]


def test_a_heading_inside_a_cell_gets_a_cell_of_its_own():
    parts = ["One.\n\n```\nx\n\n# a comment\n```\n\n### Minor", "## Two\n\nText.", "# Three"]
    cells = split_at_headings([new_markdown_cell("\n\n".join(parts)), new_code_cell("x\n\n# y")])
    assert [cell.source for cell in cells] == [*parts, "x\n\n# y"]


def test_slide_types_follow_edits_unless_an_author_chose_them():
    cells = [new_markdown_cell(text) for text in ("# A", "## B", "## C", "## D")]
    assert slide_types(cells) == ["slide"] * 4
    cells[1].source = "B"
    cells[2].metadata.slideshow.slide_type = "skip"
    cells[3].metadata.slideshow.slide_type = "-"
    assert slide_types(cells) == slide_types(cells) == ["slide", "fragment", "skip", ""]


def styles(cells):
    mark_slides(cells)
    return [c.metadata.get(STYLES, {}).get("styles", {}).get("", {}).get(IN_A_DECK) for c in cells]


def test_prose_grows_as_far_as_its_slide_has_room():
    cells = [new_markdown_cell("## A\n\n" + "word " * count) for count in (20, 400, 700)]
    assert styles(cells) == [{"zoom": "150%"}, {"zoom": "125%"}, None]
    cells[0].source = cells[2].source
    assert styles(cells)[0] is None and STYLES not in cells[0].metadata


def test_an_answer_has_room_to_unfold():
    def lesson(answer):
        prose = f"Why?\n\n<details><summary>Answer</summary>\n\n{answer}\n\n</details>"
        return [new_markdown_cell(prose), new_code_cell("view()", outputs=STILL)]

    assert slide_types(lesson("So.")) == ["slide", "fragment"]
    assert slide_types(lesson("Because. " * 100)) == ["slide", "slide"]


def test_only_code_that_would_push_a_view_off_its_slide_scrolls():
    long = "x = 1\n" * 30
    views = [new_code_cell(source, outputs=STILL) for source in (long, "view()")]
    scrolls, *others = styles([*views, new_code_cell(long + "check(f)")])
    assert scrolls["& .jp-InputArea-editor"]["overflow-y"] == "auto"
    assert others == [None, None]


def test_an_authors_own_styles_are_kept():
    cell = new_markdown_cell("# A")
    cell.metadata[STYLES] = {"styles": {"": {"color": "red"}}}
    assert styles([cell]) == [{"zoom": "150%"}]
    cell.source = "word " * 700
    mark_slides([cell])
    assert cell.metadata[STYLES] == {"styles": {"": {"color": "red"}}}
