"""The classic engine's text pipeline, the same in training and in serving. It needs no NLTK data files."""

import re
from functools import lru_cache

from nltk.stem.snowball import EnglishStemmer
from nltk.tokenize import TweetTokenizer

# A link, or a run without spaces. The length limit keeps the tokenizer's backtracking patterns quick on any input.
CHUNK = re.compile(r"https?://\S+|\S{1,80}")
_LINK = ("http://", "https://")
_PUNCTUATION = re.compile(r"[\W_]+")

_tokenizer = TweetTokenizer(preserve_case=False, reduce_len=True, strip_handles=True, match_phone_numbers=False)
_stemmer = EnglishStemmer()


def terms(text: str) -> list[str]:
    """Lower-case word stems, without links, mentions or punctuation."""
    return [term for chunk in CHUNK.findall(text) if not chunk.startswith(_LINK) for term in _chunk_terms(chunk)]


@lru_cache(maxsize=1 << 16)
def _chunk_terms(chunk: str) -> tuple[str, ...]:
    tokens = (token for token in _tokenizer.tokenize(chunk) if not token.startswith(_LINK))
    return tuple(_stemmer.stem(word) for token in tokens for word in _PUNCTUATION.split(token) if word)
