import gzip
import zipfile
from datetime import datetime
from unittest.mock import Mock

import openpyxl
import pytest

from feedveil import FeedveilError

TEXTS = ["Lovely café, it’s open", 'She said "no"; twice', "two\nlines"]
IDS = ["1790000000000000001", "007", "3"]


def table(separator=",", end="\n", header=("id", "text", "likes")):
    rows = [header, *((key, '"' + text.replace('"', '""') + '"', "1") for key, text in zip(IDS, TEXTS, strict=True))]
    return "".join(separator.join(row) + end for row in rows)


def workbook(path, **sheets):
    book = openpyxl.Workbook()
    book.remove(book.active)
    for title, rows in sheets.items():
        sheet = book.create_sheet(title)
        for row in rows:
            sheet.append(row)
    book.save(path)
    return path


SAVED = {
    "clean.csv": table(),
    "windows.CSV": table(end="\r\n"),
    "utf8-from-excel.csv": table(end="\r\n").encode("utf-8-sig"),
    "unicode-from-excel.txt": table("\t", "\r\n").encode("utf-16"),
    "old-mac.csv": table(end="\r"),
    "semicolons.csv": table(";"),
    "tabs.csv": table("\t"),
    "commas.txt": table(),
    "no-extension": table(),
    "spaced.csv": table(", "),
    "sep-line.csv": "sep=;\n" + table(";"),
    "title.csv": "Survey text,,\n,,\n" + table(),
    "details.csv": "Comment,exported by hand\nRows,3\n\n" + table(),
    "header-case.csv": table(header=("id", " Tweet Text ", "Likes")),
    "trailing-separators.csv": table(end=",\n") + ",,,\n  \n\n",
    "compressed.csv.gz": gzip.compress(table().encode()),
}


@pytest.mark.parametrize("name", SAVED)
def test_a_table_reads_the_same_however_it_was_saved(name, save, read):
    result = read(save(name, SAVED[name]))
    assert (result.texts, result.column("id"), result.problems) == (TEXTS, IDS, {})


def test_a_zip_of_one_file_is_read(tmp_path, read):
    with zipfile.ZipFile(tmp_path / "posts.zip", "w") as archive:
        archive.writestr("posts.csv", table())
        archive.writestr("__MACOSX/._posts.csv", b"\0")
    assert read(tmp_path / "posts.zip").texts == TEXTS


def test_joined_files_do_not_score_their_headers(save, read):
    result = read(save("posts.csv", table() + "\ufeff" + table()))
    assert result.texts == TEXTS * 2
    assert result.reading.passed_over == {"repeats of the header": 1}


def test_one_column_keeps_its_unquoted_commas(save, read):
    assert read(save("posts.csv", "text\nwell, well\nNA\n")).texts == ["well, well", "NA"]


def test_bad_rows_have_their_lines_and_cost_no_others(save, read):
    lines = [
        "id,text",
        '1,"two',
        'lines"',
        "2,one, too many",
        '3,"never closed',
        "4,fine",
        "5",
        '6,"also fine"',
        "7,#NAME?",
    ]
    result = read(save("posts.csv", "\n".join(lines)))
    assert result.texts == ["two\nlines", "fine", "also fine"]
    assert list(result.problems) == [4, 5, 7, 9]
    assert "needs quotes" in result.problems[4]
    assert "quote is not closed" in result.problems[5]
    assert "spreadsheet" in result.problems[9]


def test_quotes_in_an_unquoted_tsv_are_text(save, read):
    texts = ['"Hello" she said', '"never closed', "between", 'closed here"']
    assert read(save("posts.tsv", "text\tid\n" + "".join(f"{text}\t1\n" for text in texts))).texts == texts


def test_quotes_that_never_close_are_refused(save, read, monkeypatch):
    monkeypatch.setattr("feedveil_server.files.formats.delimited._MAX_ROW_LENGTH", 1000)
    with pytest.raises(FeedveilError, match="never closed"):
        read(save("posts.csv", "id,text\n" + 'a","b\n' * 5000))


def test_an_overlong_post_is_a_bad_row(save, read):
    result = read(save("posts.csv", f"id,text\n1,{'a' * 200_001}\n2,{'b' * 200_000}\n"))
    assert "limit is 200,000" in result.problems[2]
    assert result.texts == ["b" * 200_000]


def test_an_overlong_row_costs_no_others(save, read):
    result = read(save("posts.csv", f"id,text\n1,one\n2{',x' * (2 << 20)}\n3,two\n"))
    assert result.texts == ["one", "two"]
    assert "limit for a row" in result.problems[3]


@pytest.mark.parametrize("name", ["posts.csv", "posts.txt"])
def test_a_damaged_byte_costs_its_own_row_alone(name, save, read):
    result = read(save(name, table().encode().replace(b"twice", b"tw\xe9ce")))
    assert (result.texts, list(result.problems)) == ([TEXTS[0], TEXTS[2]], [3])


def test_an_older_encoding_is_reported_and_can_be_named(save, read, scan, tmp_path):
    path = save("posts.csv", table().encode("cp1252"))
    assert "--encoding cp1252" in scan(path, tmp_path / "out.csv", "--quiet").stderr
    assert read(path, encoding="cp1252").texts == TEXTS


@pytest.mark.parametrize(
    ("content", "message"),
    [
        ("user,type,utterance\nann,comment,what a day\n", "Candidates: 'utterance'"),
        ("comment,message\nfirst one,second one\n", "Candidates: 'comment', 'message'"),
        ("text,text\nfirst one,second one\n", r"'text', 'text \(2\)'"),
        ("great post\nthanks for this\n", "no header row"),
        ("", "is empty"),
        (b"\x89PNG\r\n\x1a\n\0\0\0\rIHDR", "does not look like text"),
    ],
)
def test_a_doubtful_table_is_explained(content, message, save, read):
    with pytest.raises(FeedveilError, match=message):
        read(save("posts.csv", content))


def test_the_text_column_is_found_or_chosen(save, read):
    path = save("posts.csv", ",post,comments,clean_tweet,Bio\n0,12,3,the post,the writer\n")
    assert read(path).texts == ["the post"]
    assert read(path).column("column_1") == ["0"]
    assert read(path, text_column="bio").texts == ["the writer"]
    with pytest.raises(FeedveilError, match=r"no column called 'body'.*'Bio'"):
        read(path, text_column="body")


def test_plain_text_is_a_post_a_line(save, read):
    result = read(save("posts.txt", 'Nice, comment\r\n\r\n"quoted \n[sic] a\u2028b'))
    assert [(post.line, post.text) for post in result.posts] == [
        (1, "Nice, comment"),
        (3, '"quoted'),
        (4, "[sic] a\u2028b"),
    ]


def test_excel_gives_what_csv_gives(tmp_path, read):
    rows = [
        ["Export"],
        [],
        [None, "ID", "Text", "when"],
        [None, 1234567890123, "a_x000D_\nb", datetime(2024, 3, 1)],
        [None, "007", 42],
    ]
    result = read(workbook(tmp_path / "posts.xlsx", Notes=[["Made on Monday"]], Posts=rows))
    assert [(post.line, post.fields) for post in result.posts] == [
        (4, {"ID": "1234567890123", "Text": "a\r\nb", "when": "2024-03-01"}),
        (5, {"ID": "007", "Text": "42", "when": ""}),
    ]


@pytest.mark.parametrize(("limit", "value"), [("_MAX_ROWS", 2), ("_SIZE_LIMITS", {"styles": ("styles.xml", 0)})])
def test_a_workbook_past_a_limit_is_refused(limit, value, tmp_path, read, monkeypatch):
    monkeypatch.setattr(f"feedveil_server.files.formats.excel.{limit}", value)
    with pytest.raises(FeedveilError, match=r"the limit\. Save it as CSV"):
        read(workbook(tmp_path / "posts.xlsx", Posts=[["text"], ["one"], ["two"]]))


def test_lack_of_memory_is_not_called_damage(tmp_path, scan, monkeypatch):
    monkeypatch.setattr(openpyxl, "load_workbook", Mock(side_effect=MemoryError))
    assert "Out of memory" in scan(workbook(tmp_path / "posts.xlsx", Posts=[]), tmp_path / "out.csv").stderr


def test_several_sheets_of_posts_need_a_choice(tmp_path, read):
    path = workbook(tmp_path / "posts.xlsx", May=[["text"], ["one"]], June=[["text"], ["two"]])
    with pytest.raises(FeedveilError, match=r"'May', 'June'.*--sheet"):
        read(path)
    assert read(path, sheet="june").texts == ["two"]


@pytest.mark.parametrize("name", ["posts.xlsx", "posts.parquet", "posts.zip", "posts.csv.gz", "posts.zst", "posts.xls"])
def test_a_file_that_is_not_what_it_says_is_named(name, save, read):
    with pytest.raises(FeedveilError, match=name):
        read(save(name, "id,text\n1,plain\n"))
