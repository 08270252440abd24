import pytest

from feedveil import FeedveilError
from feedveil_server.files.labelled import parse_label_map, read_labelled

SPELLINGS = {
    "hate": ["HATE", "hatespeech", "Hate Speech.", " hateful "],
    "offensive": ["Offensive", "offensive_language", "OFFN", "PRFN"],
    "neither": ["neither", "normal", "None", "neutral", "NOT", "not offensive"],
    "flagged": ["HOF", "OFF", "flagged"],
    "not_hate": ["nothate", "not_hate", "non-hateful", "noHate"],
}


def test_the_usual_spellings(save):
    rows = "".join(f"{label};{value}\n" for label, values in SPELLINGS.items() for value in values)
    examples = read_labelled(save("posts.csv", f"Tweet;Class\n{rows}"))
    assert [label for _, label in examples] == [label for label, values in SPELLINGS.items() for _ in values]
    assert all(text == label for text, label in examples)


def test_hasoc_takes_its_finer_task(save):
    path = save("hasoc.tsv", "text_id\ttext\ttask_1\ttask_2\n1\tone\tHOF\tPRFN\n2\ttwo\tNOT\tNONE\n")
    assert read_labelled(path) == [("one", "offensive"), ("two", "neither")]
    assert read_labelled(path, label_column="Task 1") == [("one", "flagged"), ("two", "neither")]


def test_numbers_need_a_map(save):
    path = save("posts.jsonl", [{"text": "a", "label": 0}, {"text": "b", "label": 1.0}, {"text": "c", "label": -1}])
    with pytest.raises(FeedveilError, match=r"'-1', '0', '1.0' in column 'label'.*line 1.*--label-map"):
        read_labelled(path)
    label_map = parse_label_map("0=Hate, 1=neither, -1=skip")
    assert read_labelled(path, label_map=label_map) == [("a", "hate"), ("b", "neither")]


@pytest.mark.parametrize(("text", "message"), [("0:hate", "Write --label-map as"), ("0=nasty", "cannot map to")])
def test_a_bad_map_is_explained(text, message):
    with pytest.raises(FeedveilError, match=message):
        parse_label_map(text)


def test_label_candidates_are_named(save):
    with pytest.raises(FeedveilError, match=r"Candidates: 'ann', 'bob'\. .*--label-column"):
        read_labelled(save("posts.csv", "id,text,ann,bob\n1,a post,hate,normal\n"))


def test_a_bad_row_is_an_error_and_an_unlabelled_one_a_warning(save, caplog):
    with pytest.raises(FeedveilError, match="Line 3"):
        read_labelled(save("posts.csv", "text,label\none,hate\nwell, two,hate\n"))
    assert read_labelled(save("posts.csv", "text,label\none,hate\ntwo,\n")) == [("one", "hate")]
    assert "line 3" in caplog.text


def test_the_extensions_corrections_come_back_unchanged(save):
    export = '\ufefftext,label\r\n"\'@ann hi",neither\r\n"\'\'=1",hate\r\n"\'tis fine",neither\r\n"\'-3",flagged\r\n'
    assert [text for text, _ in read_labelled(save("corrections.csv", export))] == ["@ann hi", "'=1", "'tis fine", "-3"]


def test_a_scan_is_read_for_its_inputs_labels_not_the_models(save):
    path = save("scored.csv", "input_label,text,label,score_hate\nhate,''=1,neither,0.1\n")
    assert read_labelled(path) == [("'=1", "hate")]
