"""The encoder as PyTorch trains it, and its vocabulary."""

import re
from collections import Counter
from collections.abc import Iterable, Sequence
from typing import Any, cast

import torch
from tokenizers import Tokenizer, models, pre_tokenizers, processors
from torch import nn
from transformers import AutoModel, AutoTokenizer, BertConfig, BertModel, PreTrainedModel

from feedveil.errors import FeedveilError
from feedveil.outputs import OUTPUTS
from feedveil.training.packing import Batch, Packed

BASE_MODEL = "sentence-transformers/all-MiniLM-L6-v2"
_ADDED_WORDS = 7000
_ADDED_WORD_POSTS = 12
_MINIATURE_WIDTH = 128
_ROWS_AT_ONCE = 32
_UNSEEN = -1e4


def base_vocabulary(base: str) -> dict[str, int]:
    return dict(AutoTokenizer.from_pretrained(base).get_vocab())


def own_tokenizer(name: str) -> Tokenizer:
    tokenizer: Tokenizer = AutoTokenizer.from_pretrained(name).backend_tokenizer
    tokenizer.no_padding()
    return tokenizer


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
    def __init__(self, encoder: PreTrainedModel, outputs: int = len(OUTPUTS)) -> None:
        super().__init__()
        self.encoder: Any = encoder
        # On a CPU, the fused kind takes five times as long to train.
        self.encoder.set_attn_implementation("eager")
        self.head = nn.Linear(2 * encoder.config.hidden_size, outputs)
        # RoBERTa counts positions from after its padding token.
        self._first_position = getattr(self.encoder.embeddings, "padding_idx", -1) + 1

    def forward(self, batch: Batch) -> torch.Tensor:
        """A row a post. The maximum keeps one bad word from being averaged away."""
        apart = batch.owners[:, None, :, None] != batch.owners[:, None, None, :]
        with torch.autocast(batch.ids.device.type, torch.bfloat16, enabled=self.training and _has_bfloat16(batch.ids)):
            encoded = self.encoder(
                input_ids=batch.ids,
                position_ids=batch.positions + self._first_position,
                token_type_ids=torch.zeros_like(batch.ids),
                attention_mask=apart.to(torch.bfloat16) * _UNSEEN,
            )
        states = encoded.last_hidden_state.flatten(0, 1).float()
        owners = batch.owners.reshape(-1, 1).expand_as(states)
        pooled = states.new_zeros(len(batch.posts) + 1, states.shape[1])
        mean, peak = (pooled.scatter_reduce(0, owners, states, how, include_self=False) for how in ("mean", "amax"))
        logits: torch.Tensor = self.head(torch.cat([mean, peak - mean], dim=1)[:-1])
        return logits

    @torch.inference_mode()
    def predict(self, tokenizer: Tokenizer, texts: Sequence[str]) -> torch.Tensor:
        packed = Packed(texts, tokenizer, self.head.weight.device)
        starts = range(0, packed.rows, _ROWS_AT_ONCE)
        return torch.cat([self(packed.batch(start, _ROWS_AT_ONCE)) for start in starts]).cpu()


def _has_bfloat16(ids: torch.Tensor) -> bool:
    """In hardware: emulated, it is slower than float32."""
    if ids.is_cuda:
        return bool(torch.cuda.is_bf16_supported(including_emulation=False))
    return ids.is_cpu and bool(torch.cpu.get_capabilities().get("avx512_bf16"))


def pretrained(name: str, *, tokenizer: Tokenizer | None = None) -> PreTrainedModel:
    """Without a tokenizer from `build_tokenizer`, it keeps the model's own vocabulary."""
    try:
        encoder, loading = AutoModel.from_pretrained(
            name,
            add_pooling_layer=False,
            dtype=torch.float32,
            hidden_dropout_prob=0.0,
            attention_probs_dropout_prob=0.0,
            output_loading_info=True,
        )
    except (OSError, TypeError, ValueError) as error:
        raise FeedveilError(
            f"Could not load '{name}'. Give a BERT or RoBERTa, by Hugging Face name or folder.\n{error}"
        ) from error
    if loading["missing_keys"]:
        raise FeedveilError(f"{name} lacks weights that would start as noise: {sorted(loading['missing_keys'])}")
    if tokenizer is not None:
        encoder.set_input_embeddings(_embeddings(name, encoder.get_input_embeddings().weight, tokenizer))
    return cast("PreTrainedModel", encoder)


def miniature(encoder: PreTrainedModel) -> PreTrainedModel:
    """Two narrow, untrained layers over the main directions of `encoder`'s word vectors."""
    words = cast("nn.Embedding", encoder.get_input_embeddings()).weight.detach().cpu()
    width = min(_MINIATURE_WIDTH, words.shape[1])
    sizes = {"hidden_size": width, "intermediate_size": 2 * width, "num_hidden_layers": 2, "num_attention_heads": 4}
    small = BertModel(BertConfig.from_dict(encoder.config.to_dict() | sizes), add_pooling_layer=False)
    centred = words - words.mean(0)
    narrowed = centred @ torch.linalg.svd(centred, full_matrices=False).Vh[:width].T
    small.embeddings.word_embeddings = nn.Embedding(len(words), width, _weight=narrowed)
    return small


def _embeddings(base: str, vectors: torch.Tensor, tokenizer: Tokenizer) -> nn.Embedding:
    """An added word starts from the pieces that it replaces."""
    base_tokenizer = AutoTokenizer.from_pretrained(base)
    known = base_tokenizer.get_vocab()
    rows = []
    for word, _ in sorted(tokenizer.get_vocab().items(), key=lambda entry: entry[1]):
        pieces = [known[word]] if word in known else base_tokenizer.encode(word, add_special_tokens=False)
        rows.append(vectors.detach()[pieces].sum(0) / len(pieces) ** 0.7)
    table = torch.stack(rows)
    return nn.Embedding(len(table), table.shape[1], _weight=table)
