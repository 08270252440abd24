import pytest
from hypothesis import given
from hypothesis import strategies as st

from feedveil.engines.encoder import LEXICON
from feedveil.members.lexical import hashed_features
from feedveil.model_folder import find
from feedveil.text.lexicon import Lexicon
from feedveil.text.normalise import Normaliser
from feedveil.text.passages import LONGEST_RUN, WINDOW_WORDS, passages
from feedveil.text.spans import to_spans

ANY_TEXT = st.text(st.one_of(st.characters(), st.sampled_from('abc 013@#*$!.\n&;"')), max_size=200)
SENTENCES = st.lists(st.sampled_from(["you", "are", "kind.", "so", "tall!", '"well', 'then"', "ok\n"]), max_size=200)


@pytest.fixture(scope="module")
def normalise():
    return Normaliser(Lexicon.read(find("default") / LEXICON))


@pytest.mark.parametrize(
    ("written", "read"),
    [
        ("y0u 1d10t", "you idiot"),
        ("sh!t, f**k, a$$hole", "shit, fuck, asshole"),
        ("stuuuuupid", "stupid"),
        ("i d i o t", "idiot"),
        ("m.o.r.o.n", "moron"),
        ("id-iot", "idiot"),
        ("іdіоt", "idiot"),
        ("ｉｄｉｏｔ 𝐢𝐝𝐢𝐨𝐭", "idiot idiot"),
        ("id\u200bi\u00adot", "idiot"),
        ("sutpid immigrnts", "stupid immigrants"),
        ("#GoHome #youarestupid", "# go home # you are stupid"),
        ("stupididiot", "stupid idiot"),
        ("*so* good, **very much so**", "so good, very much so"),
        ("🖕🖕", ": middle finger"),
        ("@ann @bob_2 see https://example.org/a?b=1 &amp; more", "@ see & more"),
    ],
)
def test_disguises_are_undone(normalise, written, read):
    assert normalise(written) == read


@pytest.mark.parametrize(
    "text",
    ["the pen is mightier", "Scunthorpe and Penistone", "Mr Hitchcock", "my therapist", "$50 on the 4th, 1488"],
)
def test_real_words_and_names_are_left_alone(normalise, text):
    assert normalise(text) == text.lower()


@given(ANY_TEXT)
def test_any_text_becomes_lower_case_ascii_with_distinct_features(normalise, text):
    normalised = normalise(text)
    assert normalised.isascii()
    assert normalised == normalised.lower().strip()
    features = hashed_features(normalised).tolist()
    assert features == sorted(set(features))


@given(SENTENCES, st.data())
def test_invisible_characters_change_nothing(normalise, words, data):
    text = " ".join(words)
    at = data.draw(st.integers(0, len(text)))
    assert normalise(text[:at] + data.draw(st.sampled_from("\u200b\u200d\u2060\ufeff")) + text[at:]) == normalise(text)


@given(SENTENCES)
def test_windows_hold_every_word_and_are_bounded(words):
    text = " ".join(words)
    windows = [passage for passage in passages(text) if not passage.out_of_context]
    covered = {index for window in windows for index in range(window.start, window.end)}
    assert all(index in covered for index, character in enumerate(text) if not character.isspace())
    assert all(len(text[window.start : window.end].split()) <= WINDOW_WORDS for window in windows)


def test_an_unbroken_run_is_cut_into_passages():
    parts = passages("🌷" * 50_000)
    assert max(part.end - part.start for part in parts) <= WINDOW_WORDS * LONGEST_RUN
    assert max(part.end for part in parts) == 50_000


def test_a_quoted_sentence_is_not_scored_as_the_authors_own():
    text = (
        'He wrote to me again. "You are vile. You are a disgrace. Go away now." I reported it. ' + "All is well. " * 5
    )
    sentences = [text[start:end] for start, end, alone in passages(text) if alone]
    assert "I reported it." in sentences
    assert not any("You are" in sentence for sentence in sentences)


@given(st.text(min_size=1), st.data())
def test_spans_name_the_same_stretch_in_both_units(text, data):
    start = data.draw(st.integers(0, len(text) - 1))
    (span,) = to_spans(text, {(start, len(text)): 1})
    assert text.encode("utf-16-le")[2 * span["start_utf16"] : 2 * span["end_utf16"]].decode("utf-16-le") == text[start:]
