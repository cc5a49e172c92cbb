#!/usr/bin/env python3
"""Runs ninefold over one file on Apache Spark, with one task for each shard.

    spark-submit scripts/spark.py [--shards N] [--binary PATH] INPUT OUTPUT COMMAND [FLAG...]

INPUT, the folder of OUTPUT and the binary must have the same paths on the driver and on every
executor. COMMAND is solve, count or convert. OUTPUT gets the bytes that a single run would write.
Bad records are reported and do not fail the job; a shard that exits with 2 does.
"""

import argparse
import os
import shutil
import subprocess
import sys
import tempfile
from functools import partial
from pathlib import Path

from pyspark import TaskContext
from pyspark.sql import SparkSession


def run_shard(command: list[str], shards: int, folder: Path, number: int) -> tuple[int, str]:
    """Writes one part, whole or not at all, so that Spark may retry or duplicate the task."""
    flags = ["--shard", f"{number}/{shards}", "-j", str(TaskContext.get().cpus()), "-q"]
    done = subprocess.run([*command, *flags, "-o", folder / str(number)], capture_output=True, text=True)
    if done.returncode not in (0, 1):
        raise RuntimeError(f"shard {number}/{shards} exited with {done.returncode}: {done.stderr}")
    return done.returncode, done.stderr


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("--shards", type=int, help="default: four for each core of the cluster")
    parser.add_argument("--binary", default="ninefold")
    parser.add_argument("input", type=Path)
    parser.add_argument("output", type=Path)
    parser.add_argument("command", choices=["solve", "count", "convert"])
    parser.add_argument("flags", nargs=argparse.REMAINDER)
    args = parser.parse_args()
    if args.output.exists() and args.output.samefile(args.input):
        parser.error("the output is the same file as the input")
    binary = os.path.abspath(args.binary) if os.sep in args.binary else args.binary
    command = [binary, args.command, str(args.input.resolve()), *args.flags]

    with SparkSession.builder.appName("ninefold").getOrCreate() as spark:
        shards = args.shards or 4 * spark.sparkContext.defaultParallelism
        numbers = range(1, shards + 1)
        with tempfile.TemporaryDirectory(prefix=".ninefold-", dir=args.output.resolve().parent) as name:
            folder = Path(name)
            tasks = spark.sparkContext.parallelize(numbers, shards)
            results = tasks.map(partial(run_shard, command, shards, folder)).collect()
            with open(folder / "whole", "wb") as whole:
                for number in numbers:
                    with open(folder / str(number), "rb") as part:
                        shutil.copyfileobj(part, whole)
            os.replace(folder / "whole", args.output)

    sys.stderr.writelines(diagnostics for _, diagnostics in results)
    if faulty := sum(code for code, _ in results):
        print(f"{faulty} of {shards} shards had bad records", file=sys.stderr)


if __name__ == "__main__":
    main()
