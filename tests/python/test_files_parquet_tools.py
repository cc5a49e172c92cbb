"""What pandas, polars, DuckDB and pyarrow wrote comes back to them as it was.

scripts/test-spark does the same with Spark.
"""

import datetime
import decimal
import json
import subprocess
from pathlib import Path
from typing import Any

import duckdb
import pandas as pd
import polars as pl
import pyarrow as pa
import pyarrow.parquet as pq
import pytest
from pandas.testing import assert_frame_equal

from conftest import BINARY, ROOT

pytestmark = pytest.mark.usefixtures("in_empty_folder")

PUZZLES = (ROOT / "datasets/easy.txt").read_text().splitlines()[:6]
LEVELS = ["easy", "medium", "hard", "unused"]
SOME_LEVELS = ["hard", None, "easy", "medium", "hard", "easy"]
SPARK_SCHEMA = "org.apache.spark.sql.parquet.row.metadata"


def run(args: str, code: int = 0, stdin: bytes = b"") -> tuple[str, str]:
    """Returns the output and the messages, of which a quiet run without warnings has none."""
    ran = subprocess.run([BINARY, *args.split(), "-q"], input=stdin, capture_output=True, check=False)
    assert ran.returncode == code, ran.stderr
    return ran.stdout.decode(), ran.stderr.decode()


def silently(args: str) -> str:
    out, messages = run(args)
    assert not messages
    return out


def as_json(name: str) -> list[dict[str, Any]]:
    return [json.loads(line, parse_float=str) for line in silently(f"convert {name} --to jsonl").splitlines()]


def write(name: str, puzzles: list[str], **columns: Any) -> None:
    pq.write_table(pa.table({"puzzle": puzzles, **columns}), name)


def test_pandas_gets_its_types_back() -> None:
    times = pd.date_range("2024-03-30", periods=6, tz="Europe/Paris")
    columns = {
        "level": pd.Categorical(SOME_LEVELS, LEVELS, ordered=True),
        "source": pd.Categorical(list("bbbbab"), ["z", "b", "a"]),
        "tries": pd.array([1, None, 3, 4, 5, 6], "Int16"),
        "is_new": pd.array([True, None] * 3, "boolean"),
        "time": times,
        "second": times.as_unit("s"),
        "spent": pd.to_timedelta(range(6), "s"),
        "month": pd.period_range("2024-01", periods=6, freq="M"),
        "range": pd.interval_range(0, 6),
    }
    frame = pd.DataFrame({"puzzle": PUZZLES, **columns})
    frame.attrs = {"licence": "CC0"}
    frame.to_parquet("in", row_group_size=4)
    given = pd.read_parquet("in")
    silently("rate in -o out")
    rated = pd.read_parquet("out")
    assert_frame_equal(rated[given.columns], given, check_index_type=True)
    assert (rated.attrs, rated.rating.dtype) == (frame.attrs, "float64")

    silently("split in --into first=1 --into second=1")
    for part in map(pd.read_parquet, ["first", "second"]):
        assert_frame_equal(part, given[given.puzzle.isin(part.puzzle)].reset_index(drop=True))


@pytest.mark.parametrize(
    "index",
    [
        pd.RangeIndex(101, 107, name="id"),
        pd.RangeIndex(6, name="id"),
        pd.RangeIndex(50, 33, -3),
        pd.RangeIndex(1, 7, name="puzzle"),
        pd.Index(list("uvwxyz"), name="key"),
        pd.MultiIndex.from_product([["a", "b"], [1, 2, 3]], names=["set", None]),
    ],
)
def test_the_index_stays_with_its_rows(index: Any) -> None:
    frame = pd.DataFrame({"puzzle": [PUZZLES[0], *PUZZLES[:5]]}, index)
    frame.to_parquet("in")
    frame[:2].to_parquet("head")
    frame[2:].to_parquet("tail")
    for command, rows in [
        ("dedup in", [0, 2, 3, 4, 5]),
        ("solve in", range(6)),
        ("solve in --shard 2/2", [3, 4, 5]),
        ("solve tail head", [2, 3, 4, 5, 0, 1]),
    ]:
        silently(f"{command} -o out")
        assert_frame_equal(pd.read_parquet("out")[["puzzle"]], frame.iloc[list(rows)])


def test_row_numbers_get_no_column() -> None:
    pd.DataFrame({"puzzle": PUZZLES * 2}).to_parquet("in")
    silently("dedup in -o out")
    assert pq.read_schema("out").names == ["puzzle"]
    assert pq.read_schema("out").pandas_metadata["index_columns"][0]["stop"] == 6


@pytest.mark.parametrize("labels", [[0, 1], pd.MultiIndex.from_tuples([("grid", "a"), ("id", "b")])])
def test_labels_that_are_no_text_stay_readable(labels: Any) -> None:
    pd.DataFrame(zip(PUZZLES, range(6), strict=True), columns=labels).to_parquet("in")
    silently("dedup in -o out")
    assert_frame_equal(pd.read_parquet("out"), pd.read_parquet("in"))
    assert "labels of the columns" in run("solve in -o out")[1]
    assert list(pd.read_parquet("out").columns[2:]) == ["solution", "status"]


def test_parts_pool_their_categories() -> None:
    for name in "ab":
        source = pd.Categorical([f"{name}{at}" for at in range(6)], [f"{name}{at}" for at in range(100)])
        pd.DataFrame({"puzzle": PUZZLES, "source": source}).to_parquet(name)
    silently("convert a b -o out")
    expected = [f"{name}{at}" for name in "ab" for at in range(6)]
    source = pd.read_parquet("out").source
    assert (list(source), len(source.cat.categories)) == (expected, 200)
    assert pl.read_parquet("out")["source"].to_list() == expected


@pytest.mark.parametrize(
    ("others", "has_one_order"), [(LEVELS, True), (["easy", "hard"], True), (["hard", "easy"], False)]
)
def test_parts_keep_an_order_on_which_they_agree(others: list[str], has_one_order: bool) -> None:
    for name, levels in [("a", others), ("b", LEVELS)]:
        level = pd.Categorical(["hard", "easy"] * 3, levels, ordered=True)
        pd.DataFrame({"puzzle": PUZZLES, "level": level}).to_parquet(name)
    messages = run("convert a b -o out")[1]
    level = pd.read_parquet("out").level
    assert list(level) == ["hard", "easy"] * 6
    assert (level.cat.ordered, '"level"' not in messages) == (has_one_order, has_one_order)
    assert list(level.cat.categories) == LEVELS or not has_one_order


@pytest.mark.parametrize("is_listed", [False, True])
def test_row_groups_pool_their_categories(is_listed: bool) -> None:
    groups = []
    for name in "ab":
        labels = pa.array(pd.Categorical([f"{name}{at}" for at in range(100)]))
        column = pa.ListArray.from_arrays(range(101), labels) if is_listed else labels
        groups.append(pa.table({"puzzle": PUZZLES[:1] * 100, "x": column}))
    table = pa.concat_tables(groups)
    with pq.ParquetWriter("in", table.schema) as writer:
        for group in groups:
            writer.write_table(group)
    silently("convert in -o out")
    assert pq.read_table("out")["x"].to_pylist() == pl.read_parquet("out")["x"].to_list() == table["x"].to_pylist()


@pytest.mark.parametrize(
    "column",
    [
        pa.array(pd.Categorical([3, 1, 2] * 2)),
        pa.array([["a"]] * 6, pa.list_(pa.dictionary(pa.int8(), pa.string()))),
        pa.DictionaryArray.from_arrays(pa.array(range(6), pa.uint8()), [str(at) for at in range(200)]),
    ],
)
def test_a_table_with_categories_fits_itself(column: pa.Array) -> None:
    write("in", PUZZLES, x=column)
    silently("select in -n 6 --seed 1 -o out")
    assert pq.read_table("out")["x"].to_pylist() == column.to_pylist()
    run("convert in - -o out", stdin=Path("in").read_bytes())
    assert pq.read_table("out")["x"].to_pylist() == column.to_pylist() * 2


def test_the_columns_of_partitions_are_named_as_lost() -> None:
    frame = pd.DataFrame({"puzzle": PUZZLES, "level": ["easy", "hard"] * 3, "year": 2024})
    frame.to_parquet("in", partition_cols=["level", "year"])
    messages = run("convert in -o out")[1]
    assert [messages.count(f'"{name}"') for name in frame.columns] == [0, 1, 1]
    assert sorted(pd.read_parquet("out").puzzle) == sorted(PUZZLES)


def test_changed_grids_may_outgrow_their_categories() -> None:
    pd.DataFrame({"puzzle": pd.Categorical(PUZZLES, ordered=True)}).to_parquet("in")
    assert '"puzzle"' in run("augment in --copies 30 --seed 1 -o out")[1]
    assert list(pd.read_parquet("out").puzzle) == silently("augment in --copies 30 --seed 1 --to lines").split()


def test_polars_gets_its_types_back() -> None:
    frame = pl.DataFrame({"puzzle": PUZZLES, "n": range(6)}).with_columns(
        level=pl.Series(SOME_LEVELS, dtype=pl.Enum(LEVELS)),
        source=pl.Series(SOME_LEVELS, dtype=pl.Categorical),
        levels=pl.Series([["hard", "easy"]] * 6, dtype=pl.List(pl.Enum(LEVELS))),
        pair=pl.Series([[1, 2]] * 6, dtype=pl.Array(pl.UInt8, 2)),
        price=pl.col("n").cast(pl.Decimal(20, 3)),
        time=pl.col("n").cast(pl.Datetime("ns", "Asia/Tokyo")),
        spent=pl.col("n").cast(pl.Duration("ms")),
        hour=pl.col("n").cast(pl.Time),
        nested=pl.struct("n", "puzzle"),
        nothing=None,
    )
    frame.write_parquet("in", row_group_size=4)
    for command in ["solve in", "dedup in in"]:
        silently(f"{command} -o out")
        out = pl.read_parquet("out").select(frame.columns)
        assert out.schema == frame.schema
        assert out.equals(frame)


def test_integers_of_128_bits_cost_no_other_column_its_type() -> None:
    frame = pl.DataFrame({"puzzle": PUZZLES}).with_columns(
        level=pl.Series(SOME_LEVELS, dtype=pl.Enum(LEVELS)),
        key=pl.Series(range(6), dtype=pl.Int128),
        keys=pl.Series([[1]] * 6, dtype=pl.List(pl.UInt128)),
    )
    frame.write_parquet("in")
    messages = run("solve in -o out")[1]
    assert [f'"{name}"' in messages for name in frame.columns] == [False, False, True, True]
    out = pl.read_parquet("out")
    assert out["level"].equals(frame["level"], check_dtypes=True)
    assert [int.from_bytes(key, "little") for key in out["key"]] == list(range(6))


def test_enums_that_differ_keep_their_values() -> None:
    for name, levels in [("a", ["easy", "hard"]), ("b", ["new", "easy"])]:
        frame = pl.DataFrame({"puzzle": PUZZLES[:2], "level": pl.Series(levels, dtype=pl.Enum(levels))})
        frame.with_columns(listed=pl.concat_list("level")).write_parquet(name)
    messages = run("convert a b -o out")[1]
    out = pl.read_parquet("out")
    for name, values in [("level", out["level"].to_list()), ("listed", out["listed"].list.first().to_list())]:
        assert (f'"{name}"' in messages, values) == (True, ["easy", "hard", "new", "easy"])


@pytest.mark.parametrize(
    ("value", "in_json"),
    [
        ("'01234567-89ab-cdef-0123-456789abcdef'::uuid", "01234567-89ab-cdef-0123-456789abcdef"),
        ("""'{"a": 1}'::json""", '{"a": 1}'),
        ("interval '14 months 2 days 1.5 seconds'", "P14M2DT1.5S"),
        ("[{'span': interval '1 month'}, null]", [{"span": "P1M0DT0S"}, None]),
        ("map {'a': -1.5::decimal(20, 2)}", [{"key": "a", "value": "-1.50"}]),
        ("12.5::decimal(4, 1)", "12.5"),
        ("'12:00:00+00'::timetz", "12:00:00"),
        ("'9999-12-31 01:02:03'::timestamptz", "9999-12-31T01:02:03Z"),
        ("'infinity'::date", "2147483647"),
        ("'-infinity'::timestamptz", "-9223372036854775807"),
        ("'24:00:00'::time", "86400000000"),
        ("200::utinyint", 200),
        ("'b'::enum('a', 'b')", "b"),
    ],
)
def test_duckdb_gets_its_types_back(value: str, in_json: object) -> None:
    database = duckdb.connect(config={"autoinstall_known_extensions": False})
    database.sql("set timezone = 'UTC'")
    rows = f"select '{PUZZLES[0]}' puzzle, {value} x union all select '{PUZZLES[1]}', null order by x"
    database.sql(f"copy ({rows}) to 'in.parquet' (field_ids 'auto')")
    assert [row["x"] for row in as_json("in.parquet")] == [in_json, None]

    def described(name: str) -> list[Any]:
        leaves = database.sql(f"select name, type, field_id from parquet_schema('{name}') where field_id is not null")
        return database.sql(f"select typeof(x), x::varchar from '{name}'").fetchall() + leaves.fetchall()

    for command in ["solve", "augment --copies 1 --seed 1", "dedup in.parquet"]:
        silently(f"{command} in.parquet -o out.parquet")
        assert described("out.parquet") == described("in.parquet")


@pytest.mark.parametrize("use_dictionary", [False, True])
def test_the_timestamps_and_the_schema_of_spark(use_dictionary: bool) -> None:
    times = [datetime.datetime(9999, 12, 31, 23, 59, 59, 999999), None, datetime.datetime(1600, 1, 2)]
    table = pa.table({"puzzle": PUZZLES[:3], "until": times, "times": [times] * 3})
    fields = [{"name": name} for name in table.column_names]
    notes = {SPARK_SCHEMA: json.dumps({"fields": fields}), "parquet.avro.schema": "{}", "origin": "a test"}
    options = {"use_deprecated_int96_timestamps": True, "store_schema": False, "use_dictionary": use_dictionary}
    with pq.ParquetWriter("in", table.schema, **options) as writer:
        writer.write_table(table)
        writer.add_key_value_metadata(notes)
    assert as_json("in")[0]["times"] == ["9999-12-31T23:59:59.999999", None, "1600-01-02T00:00:00"]

    silently("count in -o out")
    out = pq.ParquetFile("out", coerce_int96_timestamp_unit="us")
    assert [out.schema.column(leaf).physical_type for leaf in (1, 2)] == ["INT96"] * 2
    assert out.read().select(table.column_names).to_pylist() == table.to_pylist()
    assert set(out.metadata.metadata) == {SPARK_SCHEMA.encode(), b"origin"}
    described = json.loads(out.metadata.metadata[SPARK_SCHEMA.encode()])["fields"]
    assert [field["name"] for field in described] == out.schema_arrow.names
    assert described[3]["type"] == "long"


def test_the_features_of_hugging_face_list_the_new_columns() -> None:
    notes = {"info": {"features": {"puzzle": {"dtype": "string", "_type": "Value"}}}, "fingerprint": "1f"}
    pq.write_table(pa.table({"puzzle": PUZZLES}, metadata={"huggingface": json.dumps(notes)}), "in")
    silently("rate in -o out")
    schema = pq.read_schema("out")
    features = json.loads(schema.metadata[b"huggingface"])["info"]["features"]
    assert (list(features), features["rating"]["dtype"]) == (schema.names, "float64")


def part(name: str, field: pa.Field, values: list[Any], **options: bool) -> None:
    schema = pa.schema([pa.field("puzzle", pa.string()), field])
    pq.write_table(pa.table([PUZZLES[: len(values)], values], schema=schema), name, **options)


@pytest.mark.parametrize(
    ("first", "values", "second", "more"),
    [
        (pa.field("x", pa.int8(), False), [1], pa.int8(), [None, 2]),
        (pa.field("x", pa.null()), [None], pa.string(), ["a"]),
        (pa.field("x", pa.null()), [None], pa.list_(pa.int8()), [[1]]),
        (pa.field("x", pa.float64()), [None], pa.dictionary(pa.int8(), pa.string()), ["a"]),
        (pa.field("x", pa.float64()), [], pa.string(), ["a"]),
        (pa.field("x", pa.list_(pa.null())), [[], [None]], pa.list_(pa.string()), [["a"]]),
        (pa.field("x", pa.list_(pa.field("cell", pa.int8(), False))), [[1]], pa.list_(pa.int8()), [[None]]),
        (pa.field("x", pa.list_(pa.int8(), 2)), [[1, 2]], pa.list_(pa.int8()), [[3]]),
        (pa.field("x", pa.struct([("y", pa.null())])), [{"y": None}], pa.struct([("y", pa.int8())]), [{"y": 1}]),
        (pa.field("x", pa.dictionary(pa.int8(), pa.string())), ["a"], pa.string(), ["b"]),
    ],
)
def test_parts_that_are_one_table(first: pa.Field, values: list[Any], second: pa.DataType, more: list[Any]) -> None:
    part("a", first, values, use_compliant_nested_type=False)
    part("b", pa.field("x", second), more)
    for inputs, expected in [("a b", values + more), ("b a", more + values)]:
        silently(f"solve {inputs} -o out")
        out = pq.read_table("out")["x"]
        assert (out.type, out.to_pylist()) == (second, expected)
        assert pl.read_parquet("out")["x"].to_list() == expected


@pytest.mark.parametrize(
    ("first", "second", "value"),
    [
        (pa.int32(), pa.int64(), 1),
        (pa.duration("s"), pa.duration("ms"), 1),
        (pa.timestamp("us", "UTC"), pa.timestamp("us"), 1),
        (pa.string(), pa.json_(), "1"),
        (pa.binary(16), pa.uuid(), b"0123456789abcdef"),
        (pa.decimal128(9, 2), pa.decimal128(9, 3), decimal.Decimal(1)),
        (pa.struct([("y", pa.int8())]), pa.struct([("z", pa.int8())]), {"y": 1, "z": 1}),
    ],
)
def test_parts_of_other_types_are_refused(first: pa.DataType, second: pa.DataType, value: object) -> None:
    part("a", pa.field("x", first), [value])
    part("b", pa.field("x", second), [value])
    assert 'column "x"' in run("solve a b -o out", code=2)[1]
    assert 'column "x"' in run("solve a - -o out", code=2, stdin=Path("b").read_bytes())[1]
    assert not Path("out").exists()


@pytest.mark.parametrize("output", ["out.parquet", "out.csv", "out.jsonl"])
def test_parts_with_other_columns_are_refused(output: str) -> None:
    write("a", PUZZLES, x=range(6), y=range(6))
    write("b", PUZZLES, x=range(6))
    write("c", PUZZLES, y=range(6), x=range(6))
    for inputs in ["a b", "b a", "a c"]:
        assert '"y"' in run(f"solve {inputs} -o {output}", code=2)[1]


def test_metadata_that_differs_is_dropped_with_a_warning() -> None:
    for name in "ab":
        pq.write_table(pa.table({"puzzle": PUZZLES}, metadata={"origin": name, "licence": "CC0"}), name)
    assert "`origin`" in run("convert a b -o out")[1]
    assert pq.read_schema("out").metadata == {b"licence": b"CC0"}


@pytest.mark.parametrize("page_version", ["1.0", "2.0"])
@pytest.mark.parametrize("use_dictionary", [False, True])
def test_a_changed_page_fails_its_checksum(page_version: str, use_dictionary: bool) -> None:
    table = pa.table({"puzzle": PUZZLES, "note": [*"abcde", "a note"]})
    options = {"compression": "none", "write_statistics": False, "use_dictionary": use_dictionary}
    pq.write_table(table, "in", write_page_checksum=True, data_page_version=page_version, **options)
    good = Path("in").read_bytes()
    silently("solve in -o out")
    written = Path("out").read_bytes()
    for column, text in [("puzzle", PUZZLES[3].encode()), ("note", b"a note")]:
        Path("in").write_bytes(good.replace(text, text[::-1]))
        assert f'"{column}" does not match its checksum' in run("solve in -o out", code=2)[1]
        assert Path("out").read_bytes() == written


@pytest.mark.parametrize("page_version", ["1.0", "2.0"])
@pytest.mark.parametrize("cutting", ["-j1", "-j3 --chunk-size 1", "-j2 --chunk-size 600"])
def test_rows_are_found_in_pages_of_any_size(page_version: str, cutting: str) -> None:
    rows = range(90)
    columns = {
        "puzzle": PUZZLES * 15,
        "lists": [None if row % 7 == 0 else [list(range(row % 4))] * (row % 11) for row in rows],
        "pairs": [{"text": "x" * row, "numbers": [row] * (row % 3)} for row in rows],
        "id": rows,
    }
    table = pa.table(columns)
    sizes = {"row_group_size": 37, "data_page_size": 40, "write_batch_size": 5, "dictionary_pagesize_limit": 200}
    pq.write_table(table, "in", data_page_version=page_version, **sizes)
    silently(f"check in --keep out {cutting}")
    assert pq.read_table("out").equals(pq.read_table("in"))
    silently(f"check in --keep out --shard 3/4 {cutting}")
    assert pq.read_table("out").to_pylist() == table.slice(45, 22).to_pylist()


def test_row_groups_do_not_depend_on_the_threads() -> None:
    level = pd.Categorical(SOME_LEVELS * 40, LEVELS, ordered=True)
    # The rows that detection samples are small, and the later ones fill several row groups.
    padding = [None if row < 120 or row % 5 == 0 else f"{row:x<600000}" for row in range(240)]
    frame = pd.DataFrame({"puzzle": PUZZLES * 40, "level": level, "padding": padding, "tags": [[1, 2]] * 240})
    frame.to_parquet("in", row_group_size=120)
    silently("convert in --column puzzle -j1 -o one")
    silently("convert in --column puzzle -j5 --chunk-size 200 -o five")
    assert Path("one").read_bytes() == Path("five").read_bytes()
    assert pq.read_metadata("one").num_row_groups > 2
    assert_frame_equal(pd.read_parquet("one")[frame.columns], pd.read_parquet("in"))
