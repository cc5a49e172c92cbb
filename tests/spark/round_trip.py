"""Has Spark write Parquet, ninefold change it, and Spark read it back. scripts/test-spark runs this.

spark-submit round_trip.py BINARY PUZZLES
"""

import subprocess
import sys
from pathlib import Path

from pyspark.sql import DataFrame, SparkSession

COLUMNS = [
    "value as puzzle",
    "timestamp'9999-12-31 23:59:59.999999' as until",
    "array(timestamp'1500-01-02 03:04:05', null) as times",
    "timestamp_ntz'2024-05-06 07:08:09' as local",
    "date'2024-05-06' as day",
    "interval '1-2' year to month as months",
    "interval '3 04:05:06' day to second as span",
    "cast(-1.5 as decimal(25, 3)) as price",
    "cast(2 as decimal(5, 1)) as small_price",
    "cast(7 as tinyint) as tiny",
    "map('a', array(named_struct('b', 1, 'c', 'd'))) as nested",
]


def as_text(frame: DataFrame, names: list[str]) -> list[tuple[str, ...]]:
    """Python's own dates and intervals have no room for all values."""
    return sorted(map(tuple, frame.selectExpr(*(f"cast({name} as string)" for name in names)).collect()))


def main(binary: str, puzzles: str) -> None:
    spark = SparkSession.builder.config("spark.sql.parquet.int96RebaseModeInWrite", "LEGACY").getOrCreate()
    frame = spark.read.text(puzzles).selectExpr(*COLUMNS).withMetadata("tiny", {"comment": "a note"})
    for is_legacy in (False, True):
        spark.conf.set("spark.sql.parquet.writeLegacyFormat", is_legacy)
        frame.repartition(2).write.mode("overwrite").parquet("parts")
        given = spark.read.parquet("parts")
        parts = sorted(map(str, Path("parts").glob("part-*")))
        for command, appended in [("dedup", {}), ("rate", {"rating": "double"}), ("explain", {"steps": "array"})]:
            output = f"{command}-{is_legacy}.parquet"
            ran = subprocess.run([binary, command, "-q", *parts, "-o", output], capture_output=True, check=False)
            assert (ran.returncode, ran.stderr) == (0, b""), ran.stderr
            got = spark.read.parquet(output)
            assert got.schema.fields[: len(COLUMNS)] == given.schema.fields, got.schema
            assert as_text(got, given.columns) == as_text(given, given.columns), command
            for name, kind in appended.items():
                assert got.schema[name].dataType.typeName() == kind, got.schema
                assert all(row[name] for row in got.select(name).collect()), name


if __name__ == "__main__":
    main(*sys.argv[1:])
