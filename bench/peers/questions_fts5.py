"""SQLite FTS5 as a peer for `dppsum summarize --queries`.

    questions_fts5.py TEXT QUERIES

It indexes the paragraphs of TEXT in memory. For each line of QUERIES it prints
the five best by BM25, as JSON. Standard error gets the seconds spent indexing,
and on each question, without Python's start-up.
"""

import json
import re
import sqlite3
import sys
import time
from pathlib import Path

# Without a stop list, most of a query's time would go to "the".
STOP_LIST = """a an and are as at be by did do does for from has have how in is it of on or
that the to was were what when where which who why with"""
STOP_WORDS = set(STOP_LIST.split())


def main() -> None:
    text, queries = (Path(name).read_text(encoding="utf-8") for name in sys.argv[1:3])
    start = time.perf_counter()
    database = sqlite3.connect(":memory:")
    database.execute("create virtual table paragraphs using fts5(body, tokenize = 'porter unicode61')")
    database.executemany("insert into paragraphs values (?)", ((body,) for body in text.split("\n\n")))
    database.commit()
    indexed = time.perf_counter()
    lines = queries.splitlines()
    for line in lines:
        words = [f'"{word}"' for word in re.findall(r"\w+", line.lower()) if word not in STOP_WORDS]
        search = "select body from paragraphs where paragraphs match ? order by rank limit 5"
        rows = database.execute(search, (" OR ".join(words),)).fetchall() if words else []
        print(json.dumps({"query": line, "paragraphs": [body for (body,) in rows]}))
    each = (time.perf_counter() - indexed) / len(lines)
    print(f"index {indexed - start:.4f} question {each:.6f}", file=sys.stderr)


if __name__ == "__main__":
    main()
