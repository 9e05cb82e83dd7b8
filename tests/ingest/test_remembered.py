from tests.support import column, ingest_parsed_pairs

LABELS = "SELECT label FROM pairs ORDER BY pair_id"


def write(path, *labels):
    rows = [f"The {path.stem} {i} left.,A boat {i} left.,{y}\n" for i, y in enumerate(labels)]
    path.parent.mkdir(exist_ok=True)
    path.write_text("sentence1,sentence2,label\n" + "".join(rows))
    return path


def test_leaving_out_yes_flips_no_label(db, tmp_path):
    folder = write(tmp_path / "study" / "train.csv", 0, 1).parent
    db.ingest(folder, yes=0, parser="spacy")
    write(folder / "dev.csv", 0, 0, 1)
    assert db.ingest(folder).changed == 0
    db.ingest(write(tmp_path / "test.csv", 1, 0), name="study")
    assert column(db, LABELS) == [1, 0, 1, 1, 0, 0, 1]

    db.ingest(folder, yes=1)
    assert column(db, LABELS)[:2] == [0, 1]
    db.remove("study")
    assert not db.sql("FROM reading_options")


def test_the_same_path_is_read_as_before(db, tmp_path):
    file = write(tmp_path / "pairs.csv", 0, 1)
    db.ingest(file, split="test", parser="spacy")
    db.ingest(write(file, 0, 1, 1))
    assert column(db, "SELECT split FROM pairs") == ["test"] * 3


def test_repeating_aligned_keeps_the_other_options(db, tmp_path):
    pairs = [("Boats/NNS/2/nsubj sank/VBD/0/root", "Ships/NNS/2/nsubj sank/VBD/0/root", 1)]
    ingest_parsed_pairs(db, tmp_path, pairs, split="dev")
    assert ingest_parsed_pairs(db, tmp_path, pairs).changed == 0
    assert column(db, "SELECT split FROM pairs") == ["dev"]
