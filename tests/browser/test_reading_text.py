"""Properties of reading a post's text from its nodes, on which every highlight's position depends."""

import html

from hypothesis import given, settings
from hypothesis import strategies as st

READ = """async (markup) => {
    const {readText} = await import("/content/text.js");
    const {text, words} = readText(new DOMParser().parseFromString(markup, "text/html").body);
    return {text, words: words.map(({node, offset, start, end}) => [
        text.slice(start, end), (node.alt ?? node.data).slice(offset, offset + end - start)])};
}"""

# Each piece is its markup, and the characters that a reader sees in it.
texts = st.text("ab<&é🚂 \n\t\xa0", max_size=8)
leaves = st.one_of(
    texts.map(lambda text: (html.escape(text), text)),
    texts.map(lambda text: (f'<img alt="{html.escape(text)}">', text)),
    texts.map(lambda text: (f"<span contenteditable>{html.escape(text)}</span>", "")),
    st.just(("<br>", "")),
)


def wrap(tag, children):
    return f"<{tag}>{''.join(markup for markup, _ in children)}</{tag}>", "".join(seen for _, seen in children)


pieces = st.recursive(leaves, lambda inner: st.builds(wrap, st.sampled_from(["b", "span", "div"]), st.lists(inner)))


def test_text_holds_what_a_reader_sees_and_each_word_leads_back_to_its_node(browser):
    @settings(max_examples=60)
    @given(pieces)
    def check(piece):
        markup, seen = piece
        read = browser.control.evaluate(READ, markup)
        assert "".join(read["text"].split()) == "".join(seen.split())
        assert read["text"].replace("\n", " ") == " ".join(read["text"].split())
        assert all(in_text == in_node for in_text, in_node in read["words"])
        assert "".join(word for word, _ in read["words"]) == "".join(seen.split())

    check()
