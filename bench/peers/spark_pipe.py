"""Summarize JSON Lines with Spark's pipe, and check the result against one process.

Usage: python bench/peers/spark_pipe.py bin/dppsum clusters.jsonl

It starts a cluster of two worker processes on this machine, on loopback only.
"""

import os
import shlex
import subprocess
import sys
from pathlib import Path

import pyspark


def through_spark(program: Path, records: Path) -> list[str]:
    os.environ["SPARK_LOCAL_IP"] = "127.0.0.1"
    os.environ["SPARK_LOCAL_HOSTNAME"] = "localhost"
    os.environ["PYSPARK_PYTHON"] = sys.executable
    os.environ.setdefault("SPARK_HOME", str(Path(pyspark.__file__).parent))
    settings = (
        pyspark.SparkConf()
        .setMaster("local-cluster[2,1,1024]")
        .setAppName("dppsum")
        .set("spark.ui.enabled", "false")
    )
    with pyspark.SparkContext(conf=settings) as spark:
        lines = spark.textFile(records.as_uri(), minPartitions=4)
        command = shlex.join([str(program), "summarize", "--batch"])
        results: list[str] = lines.pipe(command, env={"GOMAXPROCS": "1"}).collect()
        print(f"{len(results)} results from {lines.getNumPartitions()} partitions")
        return results


def main() -> None:
    if len(sys.argv) != 3:
        sys.exit(__doc__)
    program, records = (Path(argument).resolve() for argument in sys.argv[1:])
    alone = subprocess.run([program, "summarize", "--batch", records], stdout=subprocess.PIPE, check=False)
    expected = alone.stdout.decode().split("\n")[:-1]
    if not expected or through_spark(program, records) != expected:
        sys.exit("Spark's output is not that of one process")
    print("the same as one process")


if __name__ == "__main__":
    main()
