"""The publishers' files that `feedveil data` downloads, and how each set becomes the table that `corpora` reads."""

import hashlib
import json
from collections import Counter
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from pathlib import Path

import pandas as pd

from feedveil.training.corpora import content_key

_SPLITS = ("train", "dev", "test")
_TWEETEVAL = ("cardiffnlp/tweeteval", "4fbd22cd78421f05b1ecdb4fc5725bc7a7bd8f66")
_HATEMOJI = ("HannahKirk/Hatemoji", "a626f63216158748d072e581efc00267031f4404")
_HINGLISH_TOP = "Dataset/Human Annotated Data"


@dataclass(frozen=True)
class Release:
    repository: str
    commit: str
    # Each path in the repository, with its SHA-256 where one is known.
    files: dict[str, str | None]
    # Takes the downloaded files, in the order above.
    convert: Callable[[Sequence[Path]], pd.DataFrame]
    # Stands in for the files' checksums where one is unknown: `rows_checksum` of the converted table.
    rows_sha256: str | None = None
    checked_splits: tuple[str, ...] = _SPLITS

    def rows_checksum(self, table: pd.DataFrame) -> str:
        """Covers each post's split, letters and digits, and label, in any order of rows."""
        rows = table[table["split"].isin(self.checked_splits)].reindex(
            columns=["split", "text", "label"], fill_value=""
        )
        lines = sorted(f"{split}\t{content_key(text)}\t{label}\n" for split, text, label in rows.to_numpy())
        return hashlib.sha256("".join(lines).encode()).hexdigest()


def _read(path: Path, separator: str = ",", columns: list[str] | None = None) -> pd.DataFrame:
    return pd.read_csv(path, sep=separator, names=columns, dtype=str, keep_default_na=False)


def _lines(path: Path) -> list[str]:
    # Not splitlines(), which would also break a tweet at U+2028 and the like.
    return path.read_bytes().decode().removesuffix("\n").split("\n")


def _as_released(paths: Sequence[Path]) -> pd.DataFrame:
    return pd.concat(map(_read, paths))


def _file_a_split(paths: Sequence[Path], separator: str, columns: list[str] | None = None) -> pd.DataFrame:
    return pd.concat(
        _read(path, separator, columns).assign(split=split) for path, split in zip(paths, _SPLITS, strict=False)
    )


def _hatecheck(paths: Sequence[Path]) -> pd.DataFrame:
    """Feedveil's published figures are for the templates with an even number."""
    table = _as_released(paths)
    return table[pd.to_numeric(table["templ_id"]) % 2 == 0]


def _labelled_tweets(paths: Sequence[Path]) -> pd.DataFrame:
    return pd.concat(
        pd.DataFrame({"text": _lines(texts), "label": _lines(labels), "split": split})
        for texts, labels, split in zip(paths[::2], paths[1::2], _SPLITS, strict=True)
    )


def _everyday_tweets(paths: Sequence[Path]) -> pd.DataFrame:
    parts = (("train", "emoji"), ("dev", "emoji"), ("dev", "sentiment"))
    return pd.concat(
        pd.DataFrame({"text": _lines(path), "split": split, "subset": subset})
        for path, (split, subset) in zip(paths, parts, strict=True)
    )


def _hatexplain(paths: Sequence[Path]) -> pd.DataFrame:
    posts, divisions = (json.loads(path.read_bytes()) for path in paths)
    splits = {post_id: split.replace("val", "dev") for split, post_ids in divisions.items() for post_id in post_ids}
    rows = []
    for post_id, post in posts.items():
        votes = [annotator["label"] for annotator in post["annotators"]]
        named = Counter(group for annotator in post["annotators"] for group in annotator["target"])
        label, agreeing = Counter(votes).most_common(1)[0]
        rows.append(
            {
                "post_id": post_id,
                "text": " ".join(post["post_tokens"]),
                "label": label if agreeing > 1 else "undecided",
                "split": splits.get(post_id, "none"),
                "votes": "|".join(votes),
                "target_groups": ",".join(group for group, count in named.items() if count > 1),
                "targets_any": ",".join(named),
                "rationales": json.dumps(post["rationales"]),
            }
        )
    return pd.DataFrame(rows)


def _tweeteval_task(task: str, rows_sha256: str) -> Release:
    paths = [f"datasets/{task}/{split}_{part}.txt" for split in ("train", "val", "test") for part in ("text", "labels")]
    return Release(*_TWEETEVAL, dict.fromkeys(paths), _labelled_tweets, rows_sha256)


RELEASES: dict[str, Release] = {
    "davidson": Release(
        "t-davidson/hate-speech-and-offensive-language",
        "cb50f7e9eb855a99abc51423bf40df0e26d6fe30",
        {"data/labeled_data.csv": "fcb8bc7c68120ae4af04a5b9acd58585513ede11e1548ebf36a5c2040b6f6281"},
        lambda paths: _as_released(paths).rename(columns={"Unnamed: 0": "id"}),
    ),
    "edos": Release(
        "rewire-online/edos",
        "b1f1fbcca9d42de0395432ada8fcfb5c35f68c77",
        {"data/edos_labelled_aggregated.csv": "607bdbb766e1803a28f0eb8fc21c14b6b9dfa20039f726ba6767438584b47f9b"},
        _as_released,
    ),
    "everyday_tweets": Release(
        *_TWEETEVAL,
        dict.fromkeys(f"datasets/{part}_text.txt" for part in ("emoji/train", "emoji/val", "sentiment/val")),
        _everyday_tweets,
        rows_sha256="9b10705cf562974f392bc6613c94824066c3947b6fdd82b06e602a43458568ce",
    ),
    "goemotions": Release(
        "google-research/google-research",
        "2adf640a14f11025ae5a9d0ec493b78530d276d3",
        dict.fromkeys(["goemotions/data/train.tsv", "goemotions/data/dev.tsv"]),
        lambda paths: _file_a_split(paths, "\t", ["text", "label_ids", "id"]),
        rows_sha256="d4c4ed3173df0b486c4f7964fa6073f33333006894b9972a2545e9c639f5f593",
    ),
    "hatecheck": Release(
        "paul-rottger/hatecheck-data",
        "d84302298ceeb34f4b0dde2d8a1f4932c2caa612",
        {"test_suite_cases.csv": "ecf0dc1e93fccc90b6f880e632b19e635c0f0a68b3157915a9e20b6938f121cf"},
        _hatecheck,
    ),
    "hatemoji": Release(
        *_HATEMOJI,
        {
            "HatemojiBuild/train.csv": "2255818a5b10153876320068451be582ed876a2eefb22a250bd2f6478d1815e5",
            "HatemojiBuild/validation.csv": "721094d44fceb923a0b3897935126a654bbb1f092b1fed6a74d80e4a845c6f43",
            "HatemojiBuild/test.csv": "4b067b445c6445dbd4036d7c75dde21f72928bfd31db63d1c53d66226c53be99",
        },
        _as_released,
    ),
    "hatemoji_check": Release(
        *_HATEMOJI,
        {"HatemojiCheck/test.csv": "9aa6bf78370a87b56b7e117593e7c5e798a933083fe4cfd9bf1b26baf785a7da"},
        _as_released,
    ),
    "hateval": _tweeteval_task("hate", "a8a9d2c6b3db3a990570249dea886b73b775ad174dde91b756222e9078815c6a"),
    "hatexplain": Release(
        "hate-alert/HateXplain",
        "01d742279dac941981f53806154481c0e15ee686",
        {
            "Data/dataset.json": None,
            "Data/post_id_divisions.json": "c2fb0d89862e7897b11ea3e9380753f15a793482b4b70ad0532dfb1212212835",
        },
        _hatexplain,
        rows_sha256="5859e3d2b2233846744dd0d61ab60e86ee77cc6cb78bc19659efefff7aba143c",
        # The copy that the checksum was taken from lacks a few training posts.
        checked_splits=("dev", "test"),
    ),
    "hinglish_top": Release(
        "google-research-datasets/Hinglish-TOP-Dataset",
        "fdd3998a6573130659bfa1ce4b1ebe698df2bf3a",
        {
            f"{_HINGLISH_TOP}/train.tsv": "8bcf9a01e467a97195631f1ec9983af27ef9a752b6d8f8537764e81814102360",
            f"{_HINGLISH_TOP}/validation.tsv": "c713c7fb367713c3a5ed65b727d3d6329dd944f1032e786b06bcaedcf3cdc332",
            f"{_HINGLISH_TOP}/test.tsv": "9f7bd4f80b15956143b4188a113981735264944ac825d6231b60cc2444533791",
        },
        lambda paths: _file_a_split(paths, "\t").drop(columns=["en_parse", "cs_parse"]),
    ),
    "olid": _tweeteval_task("offensive", "93c5efb95ca98912b366b1780d60e3eebf97c628ec7c9ea1e4064251aae942e7"),
    "thar": Release(
        "aakash-dl/THAR",
        "da7c2d99dda0bc16fc7b1fa273965182b661213d",
        {"THAR-Dataset.csv": "1fb25520da727925035d0d7abacb84193591be12f3fd2c17a16c4212af66cf18"},
        _as_released,
    ),
    # Its publisher's repository has no test split.
    "trac1": Release(
        "kmi-linguistics/trac-1",
        "cc0ec40468e2bbe9549c30ee8d016424479cd9bf",
        {
            "hindi/agr_hi_train.csv": "70b4a8eff7f051df8ec813478ab0ae41bbc0ec656ea8c5f2909083aa10b6563a",
            "hindi/agr_hi_dev.csv": "8ec34c922293beeced07916756708a13f221cb426aa4283a6704f6967caba2e8",
        },
        lambda paths: _file_a_split(paths, ",", ["id", "text", "label"]),
    ),
}
