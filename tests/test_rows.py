import pytest

from sngdb import UsageError

ENDLESS = "FROM range(1_000_000_000_000)"


def test_a_result_too_large_for_any_memory_streams(example):
    with example:
        assert next(example.sql(ENDLESS).stream()) == (0,)


def test_a_stream_never_ends_early_or_yields_another_querys_rows(example):
    with example:
        stream = example.sql(ENDLESS).stream()
        next(stream)
        assert list(example.sql("SELECT -1 AS other")) == [{"other": -1}]
        with pytest.raises(UsageError, match="cut off"):
            list(stream)


@pytest.mark.parametrize("use", [len, list, lambda rows: rows.to_arrow(), lambda r: [*r.stream()]])
def test_streamed_rows_do_not_pass_for_an_empty_result(example, use):
    with example:
        rows = example.sql("FROM range(3)")
        assert list(rows.stream()) == [(0,), (1,), (2,)]
        with pytest.raises(UsageError, match="streamed"):
            use(rows)


FAILING = "SELECT if(range = 400_000, error('boom'), 1) FROM range(500_000)"


def test_a_failed_query_keeps_its_error_to_itself(example):
    with example:
        rows = example.sql(FAILING)
        assert len(example.sql("SELECT 1")) == 1
        for _ in range(2):
            with pytest.raises(UsageError, match=r"^boom$"):
                len(rows)


def test_a_late_failure_is_never_taken_for_ctrl_c(example):
    with example:
        for _ in range(10):
            with pytest.raises(UsageError, match=r"^boom$|failed part way"):
                list(example.sql(FAILING).stream())
