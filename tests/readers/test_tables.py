import datetime
import gzip
import io
import json

import openpyxl
import pandas as pd
import pyarrow as pa
import pyarrow.parquet as pq
import pytest

from sngdb.errors import InputError, UsageError
from sngdb.readers import ReadOptions, default_name, find_sources, label_value, read_table
from sngdb.records import Pair, Rejected

PAIRS = [("Zoë ran, fast.", "Zoë was quick.", 1), ('It said "stop".', "Owls hunt.", 0)]
FRAME = pd.DataFrame(PAIRS, columns=["sentence1", "sentence2", "label"])
HEADER = "sentence1\tsentence2\tlabel\n"
GOOD = "Owls hunt.\tOwls feed.\t1\n"


def core(records):
    return [record[1:4] for record in records]


def labelled(*labels):
    return HEADER + "".join(f"Owls hunt.\tOwls feed.\t{label}\n" for label in labels)


SAVERS = {
    "a.csv": lambda path: FRAME.to_csv(path, index=False),
    "a.tsv": lambda path: FRAME.to_csv(path, sep="\t"),
    "all_quoted.tsv": lambda path: FRAME.to_csv(path, sep="\t", quoting=1),
    "semicolons.csv": lambda path: FRAME.to_csv(path, sep=";", encoding="cp1252"),
    "wide.txt": lambda path: FRAME.to_csv(path, sep="\t", encoding="utf-16"),
    "headless.csv": lambda path: FRAME.to_csv(path, header=False, index=False),
    "a.jsonl": lambda path: FRAME.to_json(path, orient="records", lines=True),
    "lines.json": lambda path: FRAME.to_json(path, orient="records", lines=True),
    **{
        f"{orient}.json": lambda path, orient=orient: FRAME.to_json(path, orient=orient)
        for orient in ("records", "columns", "index", "split", "table", "values")
    },
    "a.parquet": FRAME.to_parquet,
    "a.xlsx": lambda path: FRAME.to_excel(path, startrow=2, startcol=1, index=False),
}


@pytest.mark.parametrize("name", SAVERS)
def test_each_format_gives_the_same_pairs_plain_gzipped_or_piped(
    read, write, tmp_path, monkeypatch, name
):
    SAVERS[name](path := tmp_path / name)
    assert core(read(path)) == PAIRS
    assert core(read(write(name + ".gz", gzip.compress(path.read_bytes())))) == PAIRS
    monkeypatch.setattr("sys.stdin", io.TextIOWrapper(io.BytesIO(path.read_bytes())))
    assert core(read("-")) == PAIRS


def test_frames_and_arrow_tables(read):
    assert core(read(FRAME)) == core(read(pa.table(FRAME))) == PAIRS
    assert core(read(pd.DataFrame(PAIRS))) == PAIRS
    digests = [find_sources([frame])[0].digest for frame in (FRAME, FRAME.copy(), FRAME[:1])]
    assert digests[0] == digests[1] != digests[2]
    with pytest.raises(UsageError, match="data frame"):
        read(7)


def test_polars_frames(read):
    assert core(read(pytest.importorskip("polars").from_pandas(FRAME))) == PAIRS


def test_other_columns_become_json(read):
    extra = {"day": [datetime.date(2020, 1, 2), None], "mixed": [1, "b"], "w": [[1.5], [1e999]]}
    found = [pair.metadata for pair in read(FRAME.assign(**extra))]
    assert found == [{"day": "2020-01-02", "mixed": "1", "w": [1.5]}, {"mixed": "b", "w": [None]}]


def test_sheets_named_for_splits_make_one_source(read, tmp_path):
    book = openpyxl.Workbook()
    book.active.append(["About this study"])
    for title in ("Train", "Validation"):
        sheet = book.create_sheet(title)
        for row in [list(FRAME), *PAIRS]:
            sheet.append(row)
    book.save(path := tmp_path / "study.xlsx")
    assert [source.path for source in find_sources([path])] == [path]
    assert [pair.split for pair in read(path)] == ["train", "train", "dev", "dev"]
    assert len(read(path, sheet="train")) == 2


@pytest.mark.parametrize(
    ("labels", "options", "expected"),
    [
        (["TRUE", "false", "1.0", " No "], {}, [1, 0, 1, 0]),
        (["Entailment", "neutral", "NOT_ENTAILMENT", "-", "", -1], {}, [1, 0, 0, *[None] * 3]),
        ([0, 1, 2, -1], {"yes": 0}, [1, 0, 0, None]),
        ([1, -1], {"yes": "1"}, [1, 0]),
        (["close", "Exact", "far"], {"yes": ["close", "exact"]}, [1, 1, 0]),
    ],
)
def test_labels(read, write, labels, options, expected):
    assert [pair.label for pair in read(write("a.tsv", labelled(*labels)), **options)] == expected


@pytest.mark.parametrize("labels", [[0, 1, 2], [1, -1], ["A", "B"], [0] * 900 + [1, 2] * 100])
def test_labels_that_could_mean_two_things_name_the_option(read, write, labels):
    with pytest.raises(InputError, match="--yes"):
        read(write("a.tsv", labelled(*labels)))


def test_a_yes_that_matches_nothing_is_refused(read, write):
    with pytest.raises(InputError, match="none of the labels"):
        read(write("a.tsv", labelled(0, 1)), yes="si")


def test_fractions_are_grades(read, write):
    pairs = read(write("a.tsv", labelled("4,5", 0, 1)))
    assert [(pair.label, pair.grade) for pair in pairs] == [(None, 4.5), (None, 0), (None, 1)]
    assert read(write("b.tsv", labelled(3)), grade="label")[0].grade == 3


def test_parquet_class_names_say_what_numbers_mean(read, tmp_path):
    about = {"info": {"features": {"label": {"names": ["entailment", "neutral"]}}}}
    table = pa.table(FRAME).replace_schema_metadata({"huggingface": json.dumps(about)})
    pq.write_table(table, path := tmp_path / "a.parquet")
    assert [pair[3:5] for pair in read(path)] == [(0, "neutral"), (1, "entailment")]
    assert find_sources([path])[0].task == "entailment"


def test_exported_columns_read_back_whatever_the_metadata_is_called(read):
    own = {"source_label": "0", "grade": None, "split": "dev", "id": "p", "id1": "a", "id2": "b"}
    metadata = {"gold_label": "no", "score": 2.5, "premise": "a b", "hypothesis": "c d"}
    pair = read(FRAME.assign(**own, **metadata))[0]
    assert pair == Pair(1, *PAIRS[0], *own.values(), metadata)


def test_unusual_and_ambiguous_columns_name_the_option(read):
    odd = FRAME.set_axis(["before", "after", "verdict"], axis=1)
    with pytest.raises(InputError, match=r"'before', 'after'.*--text1"):
        read(odd)
    assert core(read(odd, text1="Before", text2=2, label="3")) == PAIRS
    with pytest.raises(InputError, match="--label"):
        read(FRAME.assign(gold_label=[0, 1]))
    with pytest.raises(InputError, match="--text1"):
        read(FRAME.set_axis(["text", "rewrite", "label"], axis=1))


def test_the_split_is_the_option_or_a_column_or_the_name(read, write):
    assert read(write("x_Validation.tsv", HEADER + GOOD))[0].split == "dev"
    assert read(write("contest.tsv", HEADER + GOOD))[0].split is None
    path = write("train.tsv", f"split\t{HEADER}trial\t{GOOD}")
    assert [read(path)[0].split, read(path, split="Mine")[0].split] == ["dev", "Mine"]


@pytest.mark.parametrize("delimiter", "\t,")
def test_stray_quotes_swallow_no_rows(read, write, delimiter):
    rows = ['"Go on\tLeave.\t1\n', GOOD, 'A 9" nail\t"Big" nails\t0\n', GOOD]
    pairs = read(write("a.txt", (HEADER + "".join(rows)).replace("\t", delimiter)))
    assert [pair.side1 for pair in pairs] == ['"Go on', "Owls hunt.", 'A 9" nail', "Owls hunt."]


@pytest.mark.parametrize(
    ("row", "reason"),
    [
        ("Owls hunt.\t\t1", "sentence2 is empty"),
        ("Owls\thunt.\tOwls feed.\t1", "4 cells"),
        ("Owls hunt.\tOwls feed.\tmaybe", "maybe"),
        ("Owls\0\tOwls feed.\t1", "NUL"),
        ("so " * 2001 + "\tOwls feed.\t1", "limit of 2,000"),
    ],
)
def test_a_bad_row_is_rejected_with_its_line(read, write, row, reason):
    records = read(write("a.tsv", f"{HEADER}{GOOD}\n{row}\n{GOOD}"))
    assert [type(record) for record in records] == [Pair, Rejected, Pair]
    assert (records[1].line, "\0" in records[1].content) == (4, False)
    assert reason in records[1].reason


def test_a_file_of_bad_rows_is_refused_with_the_reason(read, write):
    with pytest.raises(InputError, match=r"a.tsv, line 2: .*2,001 words"):
        read(write("a.tsv", HEADER + "so " * 2001 + "\tOwls feed.\t1\n"))
    assert len(read(write("b.tsv", HEADER + "so " * 2000 + "\tOwls feed.\t1\n"))) == 1


def test_lone_surrogates_reach_no_record(read, write):
    good = '{"text1": "a", "text2": "b", "note": "\\ud83d"}\n'
    records = read(write("a.jsonl", good + '{"text1": "\\ud83d", "text2": "b"}\n{oops\n' + good))
    assert [type(record) for record in records] == [Pair, Rejected, Rejected, Pair]
    assert "\\ud83d" in json.dumps(records, ensure_ascii=False).encode().decode()


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "cp1252", "utf-16"])
@pytest.mark.parametrize("before", [0, 10_000])
@pytest.mark.parametrize("word", ["Zoë", "£5", "it’s", "¿Qué año?", "Größe"])
def test_encodings_need_no_option(read, write, encoding, before, word):
    path = write("a.tsv", f"{HEADER}{GOOD * before}{word}\tok\t1\n", encoding)
    assert read(path)[-1].side1 == word


def test_the_language_gives_the_code_page(read, write):
    path = write("a.tsv", HEADER + "Совы спят\tСовы дремлют\t1\n", "cp1251")
    assert read(path, lang="ru")[0].side1 == read(path, encoding="cp1251")[0].side1 == "Совы спят"


def test_rte1_needs_no_dtd(read, write):
    xml = '<!DOCTYPE c SYSTEM "rte.dtd">\n<c>\n<pair id="4" value="TRUE" task="IR">'
    path = write("a.xml", xml + "<t>Tom &amp;\n Zo&euml; sing.</t><h>Tom sings.</h></pair></c>")
    about = {"source_id": "4", "metadata": {"task": "IR"}}
    assert read(path) == [Pair(3, "Tom & Zoë sing.", "Tom sings.", 1, "TRUE", **about)]


@pytest.mark.parametrize("entity", ['"aaaa"', 'SYSTEM "other.txt"'])
def test_xml_entities_are_refused(read, write, entity):
    xml = f"<!DOCTYPE c [<!ENTITY e {entity}>]><c><pair><t>&e;</t><h>b</h></pair></c>"
    with pytest.raises(InputError, match="entity"):
        read(write("a.xml", xml))


@pytest.mark.parametrize(
    ("name", "content", "cause"),
    [
        ("a.csv", b"", "empty"),
        ("a.tsv", HEADER, "no pairs"),
        ("a.txt", bytes(range(256)) * 9, "binary"),
        ("a.txt", b"%PDF-1.4", "PDF"),
        ("a.txt", "<!DOCTYPE html><html>", "web page"),
        ("a.xml", "<a><b/></a>", "no <pair>"),
        ("a.json", '[{"text1": ', "line 1"),
        ("a.parquet", b"PAR1 and no more", "Parquet"),
        ("a.xlsx", b"PK\x03\x04 and no more", "xlsx"),
        ("a.tsv.gz", gzip.compress((HEADER + GOOD).encode())[:-9], "cannot be read"),
    ],
)
def test_what_is_no_corpus_is_named(read, write, name, content, cause):
    with pytest.raises(InputError, match=cause):
        read(write(name, content))


def test_a_folder_gives_its_pairs_once(read, write, tmp_path, notices):
    write("train.tsv", HEADER + GOOD + "Bees hum.\tBees buzz.\t1\n")
    write("test.tsv", HEADER + GOOD)
    write("raw/all.jsonl", '{"text1": "Bees hum .", "text2": "Bees buzz ."}')
    write("README.md", "Some pairs.")
    write("sentences.txt", "Owls hunt.\n")
    write("stats.csv", "n,mean\n1,2\n")
    assert [pair.split for pair in read(tmp_path)] == ["test", "train", "train"]
    for name in ("all.jsonl", "README.md", "sentences.txt", "stats.csv"):
        assert any(name in notice for notice in notices)


def test_aligned_files(read, write):
    one, two = write("dev.a", "Owls hunt.\n\nBees\thum.\n\n"), write("dev.b", "Yes.\nOh.\nNo.")
    records = read(one, two, write("dev.y", "1\n1\n0\n"), aligned=True)
    assert records[2] == Pair(3, "Bees\thum.", "No.", 0, "0", split="dev")
    assert isinstance(records[1], Rejected)
    with pytest.raises(InputError, match=r"dev.a has 3, short has 1"):
        read(one, write("short", "Yes.\n"), aligned=True)


def test_predictions_are_rows_with_lines(write):
    table = read_table(write("a.csv", "pair_id;Prediction\n\n7;yes\n8;-\n"))
    column = table.column("prediction", "--prediction")
    assert [(row.line, label_value(row.cells[column])) for row in table.rows()] == [
        (3, 1),
        (4, None),
    ]


def test_default_names(write, tmp_path):
    assert default_name([write("my.data/a.tsv.gz", "")]) == "a"
    assert default_name([tmp_path / "my.data"]) == "my.data"
    assert default_name([write("x/dev.tsv", ""), write("x/test.tsv", "")]) == "x"


@pytest.mark.parametrize(
    "options", [{"text1": 1}, {"delimiter": "ab"}, {"encoding": "zip"}, {"input_format": "doc"}]
)
def test_wrong_options_are_named(options):
    with pytest.raises(UsageError, match="--" + next(iter(options)).replace("_", "-")):
        ReadOptions(**options)


def test_one_split_may_lack_the_named_label(read, write, tmp_path):
    write("test.tsv", "sentence1\tsentence2\nBees hum.\tBees buzz.\n")
    write("train.tsv", HEADER.replace("label", "verdict") + GOOD)
    assert [pair.label for pair in read(tmp_path, label="verdict")] == [None, 1]
    with pytest.raises(InputError, match="no column 'verdikt'"):
        read(tmp_path, label="verdikt")


def test_a_side_aligned_with_two_others_makes_two_sources(write):
    gold, *systems = (write(name, "Owls hunt.\n") for name in ("gold", "a", "b"))
    paths = {find_sources([gold, one], ReadOptions(aligned=True))[0].path for one in systems}
    assert len(paths) == 2


def test_a_stray_byte_in_utf8_spoils_only_its_row(read, write):
    good = "Zoë\tok\t1\n".encode()
    records = read(write("a.tsv", HEADER.encode() + good + b"caf\xe9\tok\t1\n" + good))
    assert (records[0].side1, type(records[1])) == ("Zoë", Rejected)


def test_columns_with_no_heading_are_kept(read, write):
    from_r = read(write("a.tsv", f"{HEADER}1\t{GOOD}2\t{GOOD}"))[1]
    assert (from_r.side1, from_r.metadata) == ("Owls hunt.", {"column1": "2"})
    noted = read(write("b.csv", "text1,text2,\nOwls hunt.,Owls feed.,check\n"))[0]
    assert noted.metadata == {"column3": "check"}


@pytest.mark.parametrize("depth", [101, 900, 50_000])
def test_deeply_nested_json_is_rejected(read, write, depth):
    row = '{"text1": "a", "text2": "b", "label": %s}\n'
    records = read(write("a.jsonl", row % 1 + row % ("[" * depth + "]" * depth)))
    assert [type(record) for record in records] == [Pair, Rejected]


def labelled_files(write, **labels):
    for name, column in labels.items():
        rows = "".join(f"A {name} {n}.,B {name} {n}.,{label}\n" for n, label in enumerate(column))
        path = write(f"corpus/{name}.csv", "sentence1,sentence2,label\n" + rows)
    return path.parent


def test_a_file_of_minus_ones_is_judged_with_the_other_files(read, write):
    signed = labelled_files(write, a=[-1, -1], b=[1, -1])
    assert [pair.label for pair in read(signed, yes=1)] == [0, 0, 1, 0]
    hidden = labelled_files(write, a=[-1, -1], b=[1] * 300 + [0])
    assert [pair.label for pair in read(hidden)][:3] == [None, None, 1]


def test_whole_grades_stay_grades_beside_a_graded_file(read, write):
    pairs = read(labelled_files(write, a=["0.0", "1.0"], b=["2.5", "0.4"]))
    assert [(pair.label, pair.grade) for pair in pairs] == [(None, g) for g in (0, 1, 2.5, 0.4)]


def test_a_failed_formula_is_an_empty_cell(read, tmp_path):
    rows = [
        ["sentence1", "sentence2", "label"],
        ["#REF!", "A b.", 1],
        *[["A b.", "C d.", "#N/A"]] * 2,
    ]
    pd.DataFrame(rows).to_excel(tmp_path / "a.xlsx", index=False, header=False)
    failed, sound, _ = read(tmp_path / "a.xlsx")
    assert failed.reason == "sentence1 is empty"
    assert (sound.side1, sound.label) == ("A b.", None)
