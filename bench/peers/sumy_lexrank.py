"""Print sumy's LexRank summary of a file or of a folder of files: sumy_lexrank.py PATH."""

import re
import sys
from pathlib import Path

from sumy.nlp.stemmers import Stemmer
from sumy.nlp.tokenizers import Tokenizer
from sumy.parsers.plaintext import PlaintextParser
from sumy.summarizers.lex_rank import LexRankSummarizer
from sumy.utils import get_stop_words

SENTENCES = 5  # about 665 characters of news


def read(path: Path) -> str:
    """Returns the file's text; of NIST's SGML, the body without tags."""
    text = path.read_text(encoding="utf-8")
    body = re.search(r"<TEXT>(.*)</TEXT>", text, re.DOTALL)
    return re.sub(r"<[^>]*>", "\n", body[1]) if body else text


def main() -> None:
    path = Path(sys.argv[1])
    text = "\n\n".join(map(read, sorted(path.iterdir()) if path.is_dir() else [path]))
    summarizer = LexRankSummarizer(Stemmer("english"))
    summarizer.stop_words = get_stop_words("english")
    for sentence in summarizer(PlaintextParser.from_string(text, Tokenizer("english")).document, SENTENCES):
        print(sentence)


if __name__ == "__main__":
    main()
