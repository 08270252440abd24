"""The encoder as PyTorch trains it, and its vocabulary."""

import re
from collections import Counter
from collections.abc import Iterable

import torch
from tokenizers import Tokenizer, models, pre_tokenizers, processors
from torch import nn
from transformers import AutoModel, AutoTokenizer

from feedveil.errors import FeedveilError
from feedveil.outputs import OUTPUTS

BASE_MODEL = "sentence-transformers/all-MiniLM-L6-v2"
_ADDED_WORDS = 4000
_ADDED_WORD_POSTS = 20


def base_vocabulary(base: str) -> dict[str, int]:
    return dict(AutoTokenizer.from_pretrained(base).get_vocab())


def build_tokenizer(base: str, texts: Iterable[str]) -> Tokenizer:
    """The base model's ASCII pieces, plus the commonest words that it would chop up: Hinglish, slang and slurs."""
    vocabulary = base_vocabulary(base)
    kept = [
        piece for piece in sorted(vocabulary, key=vocabulary.__getitem__) if piece.isascii() and "[unused" not in piece
    ]
    counts = Counter(word for text in texts for word in set(re.findall("[a-z]+", text)) if word not in vocabulary)
    added = [word for word, count in counts.most_common(_ADDED_WORDS) if count >= _ADDED_WORD_POSTS]
    ids = {piece: index for index, piece in enumerate(kept + added)}
    tokenizer = Tokenizer(models.WordPiece(ids, unk_token="[UNK]"))
    tokenizer.pre_tokenizer = pre_tokenizers.BertPreTokenizer()
    tokenizer.post_processor = processors.BertProcessing(("[SEP]", ids["[SEP]"]), ("[CLS]", ids["[CLS]"]))
    return tokenizer


class Network(nn.Module):
    def __init__(self, base: str, tokenizer: Tokenizer | None, outputs: int = len(OUTPUTS)) -> None:
        """Without a tokenizer from `build_tokenizer`, it keeps the base model's own vocabulary."""
        super().__init__()
        # Dropout costs a fifth of the time on a CPU, and a post is read too few times to need it.
        self.encoder, loading = AutoModel.from_pretrained(
            base,
            add_pooling_layer=False,
            hidden_dropout_prob=0.0,
            attention_probs_dropout_prob=0.0,
            output_loading_info=True,
        )
        if loading["missing_keys"]:
            raise FeedveilError(f"{base} lacks weights that would start as noise: {sorted(loading['missing_keys'])}")
        if tokenizer is not None:
            self.encoder.set_input_embeddings(_embeddings(base, self.encoder.get_input_embeddings().weight, tokenizer))
        self.encoder.get_input_embeddings().sparse = True
        self.head = nn.Linear(2 * self.encoder.config.hidden_size, outputs)

    def forward(self, ids: torch.Tensor) -> torch.Tensor:
        """Takes posts of equal length, unpadded. The maximum keeps one bad word from being averaged away."""
        states = self.encoder(input_ids=ids).last_hidden_state
        logits: torch.Tensor = self.head(torch.cat([states.mean(1), states.amax(1) - states.mean(1)], dim=1))
        return logits


def _embeddings(base: str, pretrained: torch.Tensor, tokenizer: Tokenizer) -> nn.Embedding:
    """An added word starts from the pieces that it replaces."""
    base_tokenizer = AutoTokenizer.from_pretrained(base)
    known = base_tokenizer.get_vocab()
    rows = []
    for word, _ in sorted(tokenizer.get_vocab().items(), key=lambda entry: entry[1]):
        pieces = [known[word]] if word in known else base_tokenizer.encode(word, add_special_tokens=False)
        rows.append(pretrained.detach()[pieces].sum(0) / len(pieces) ** 0.7)
    table = torch.stack(rows)
    return nn.Embedding(len(table), table.shape[1], _weight=table)
