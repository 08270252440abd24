from benchmarks import studies


def test_tables_match_the_published_results():
    page = studies.PAGE.read_text(encoding="utf-8")
    assert studies.with_tables(page) == page, "Run `python -m benchmarks.studies`."
