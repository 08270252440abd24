"""Tiny invented corpora in the real files' shapes, a two-word WordNet, and tiny random base models.

Each class has nonsense words of its own, so any working classifier can learn it.
"""

import random

import pandas as pd
import torch
from tokenizers import Tokenizer, models, pre_tokenizers, processors
from transformers import AutoModel, BertConfig, PreTrainedTokenizerFast, RobertaConfig

from feedveil.results import BULLYING, CLASSES, TOXICITY

FILLER = ["river", "window", "garden", "music", "paper", "orange", "candle", "market", "pencil", "valley"]
MARKS = {
    "hate": "grok",
    "offensive": "blarg",
    "neither": "plim",
    **{kind: f"zo{kind}" for kind in BULLYING},
    **{label: f"zu{label.replace('_', '')}" for label in TOXICITY},
}


def post(rng, *kinds):
    return " ".join([*rng.sample(FILLER, 4), *(MARKS[kind] for kind in kinds * 2)])


def write_corpora(folder, size=40):
    rng = random.Random(0)

    def write(file, text_column, classes, rows=size):
        """`classes` pairs the kinds of word in a post with its other columns."""
        table = pd.DataFrame(
            {text_column: post(rng, *kinds), **columns} for kinds, columns in classes for _ in range(rows)
        )
        path = folder / f"{file}.csv.gz"
        path.parent.mkdir(parents=True, exist_ok=True)
        table.to_csv(path, index=False)

    def each(column, **values):
        return [((kind,), {column: value}) for kind, value in values.items()]

    votes = [{"count": 3, "hate_speech": 3 * (index == 0), "neither": 3 * (index == 2)} for index in range(3)]
    davidson = [((kind,), {"class": index, **votes[index]}) for index, kind in enumerate(CLASSES)]
    write("davidson/davidson", "tweet", [*davidson, davidson[1]])
    write("olid/olid", "text", each("label", offensive=1, neither=0))
    write("implicit_hate/implicit_hate", "text", each("label", hate="implicit_hate", neither="not_hate"))
    explained = each("label", hate="hatespeech", offensive="offensive", neither="normal")
    write(
        "hatexplain/hatexplain",
        "text",
        [(kinds, {**row, "votes": f"{row['label']} " * 3, "target_1": "None"}) for kinds, row in explained],
    )
    kinds = {kind: kind for kind in BULLYING} | {"other": "other_cyberbullying", "none": "not_cyberbullying"}
    write("cyberbullying/all", "tweet_text", each("cyberbullying_type", **kinds))
    write("thar/all", "Comment", each("SubTask1", hate="AntiReligion", neither="Non-AntiReligion"), rows=5 * size)
    write("trac1/hi", "text", each("label", offensive="OAG", neither="NAG", other="CAG"), rows=5 * size)
    label_sets = [("neither",)] * 3 + [TOXICITY[:3], TOXICITY[3:]]
    jigsaw = [(labels, {label: int(label in labels) for label in TOXICITY}) for labels in label_sets]
    for file, rows in (("train_natural", 8 * size), ("train_enriched", 1), ("test_raw_sample", 10)):
        write(f"jigsaw/{file}", "comment_text", jigsaw, rows)
    return folder


def write_nltk_data(folder):
    empty = [f"{kind}.{part}" for kind in ("index", "data") for part in ("noun", "verb", "adj", "adv")]
    files = dict.fromkeys([*empty, "verb.exc", "adj.exc", "adv.exc", "index.sense", "lexnames"], "") | {
        "index.noun": "bully n 1 0 1 0 00000001\nwoman n 1 0 1 0 00000002\n",
        "noun.exc": "women woman\n",
    }
    for corpus in ("wordnet", "stopwords", "omw-1.4", "omw-2.0"):
        (folder / "corpora" / corpus).mkdir(parents=True)
    for name, content in files.items():
        (folder / "corpora/wordnet" / name).write_text(content)
    (folder / "corpora/stopwords/english").write_text("the\nare\nnot\nno\ndon't\nyou're\n")
    return folder


def write_base_model(folder, family="bert"):
    words = ["<s>", "<pad>", "</s>", "<unk>", *FILLER, *MARKS.values()]
    tokenizer = Tokenizer(models.WordLevel({word: index for index, word in enumerate(words)}, unk_token="<unk>"))
    tokenizer.pre_tokenizer = pre_tokenizers.Whitespace()
    tokenizer.post_processor = processors.BertProcessing(("</s>", 2), ("<s>", 0))
    PreTrainedTokenizerFast(tokenizer_object=tokenizer).save_pretrained(folder)
    config = {"bert": BertConfig, "roberta": RobertaConfig}[family](
        vocab_size=len(words), hidden_size=32, num_hidden_layers=1, num_attention_heads=2, intermediate_size=32
    )
    torch.manual_seed(0)
    AutoModel.from_config(config).save_pretrained(folder)
    return folder
