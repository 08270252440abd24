"""Who made each corpus, on what terms, and where it goes in a corpus folder."""

from dataclasses import dataclass
from pathlib import Path


@dataclass(frozen=True)
class Source:
    title: str
    citation: str
    labelled_by: str
    terms: str
    home: str
    # Relative to the corpus folder.
    files: tuple[str, ...]
    # Empty for a corpus that `feedveil data` downloads.
    how_to_get: str = ""

    def is_in(self, data: Path) -> bool:
        return all((data / file).is_file() for file in self.files)


_TWEETEVAL = "Barbieri et al. 2020, TweetEval"
_TWEETEVAL_HOME = "https://github.com/cardiffnlp/tweeteval"
_TWEETEVAL_TERMS = "Those of the original task and of Twitter"
_HATEMOJI = {
    "citation": "Kirk, Vidgen, Röttger, Thrush and Hale 2022, Hatemoji",
    "labelled_by": "Trained annotators, by a majority of three",
    "terms": "CC BY 4.0",
    "home": "https://github.com/HannahKirk/Hatemoji",
}

SOURCES: dict[str, Source] = {
    "cad": Source(
        title="Contextual Abuse Dataset",
        citation="Vidgen, Nguyen, Margetts, Rossini and Tromble 2021, Introducing CAD: the Contextual Abuse Dataset",
        labelled_by="Two trained annotators an entry, with expert adjudication",
        terms="CC BY 4.0, as reported by others",
        home="https://doi.org/10.5281/zenodo.4881008",
        files=("cad/cad.csv.gz",),
        how_to_get="Join the train, dev and test files of version 1.1 (cad_v1_1_train.tsv and so on). "
        "Columns: text, labels (comma-separated, as released), split (train, dev or test).",
    ),
    "cyberbullying": Source(
        title="Cyberbullying Classification",
        citation="Wang, Fu and Lu 2020, SOSNet: A Graph Convolutional Network Approach to Fine-Grained "
        "Cyberbullying Detection",
        labelled_by="Earlier corpora's annotators, extended by a semi-supervised search",
        terms="Open access with citation; CC BY 4.0, as reported by others",
        home="https://www.kaggle.com/datasets/andrewmvd/cyberbullying-classification",
        files=("cyberbullying/all.csv.gz",),
        how_to_get="Download the CSV file from Kaggle. Columns: tweet_text, cyberbullying_type, as released.",
    ),
    "davidson": Source(
        title="Hate Speech and Offensive Language",
        citation="Davidson, Warmsley, Macy and Weber 2017, Automated Hate Speech Detection and the Problem of "
        "Offensive Language",
        labelled_by="CrowdFlower workers, three or more a tweet",
        terms="MIT",
        home="https://github.com/t-davidson/hate-speech-and-offensive-language",
        files=("davidson/davidson.csv.gz",),
    ),
    "dynahate": Source(
        title="Dynamically Generated Hate Speech Dataset",
        citation="Vidgen, Thrush, Waseem and Kiela 2021, Learning from the Worst: Dynamically Generated Datasets to "
        "Improve Online Hate Detection",
        labelled_by="Twenty trained annotators, who also wrote the posts",
        terms="No licence stated; the authors ask for a citation",
        home="https://github.com/bvidgen/Dynamically-Generated-Hate-Speech-Dataset",
        files=("dynahate/dynahate.csv.gz",),
        how_to_get="Download the CSV file of version 0.2.3. "
        "Columns: text, label (hate or nothate), split (train, dev or test).",
    ),
    "edos": Source(
        title="Explainable Detection of Online Sexism",
        citation="Kirk, Yin, Vidgen and Röttger 2023, SemEval-2023 Task 10: Explainable Detection of Online Sexism",
        labelled_by="Three trained women annotators a post, with expert adjudication",
        terms="CC0 1.0",
        home="https://github.com/rewire-online/edos",
        files=("edos/edos.csv.gz",),
    ),
    "everyday_tweets": Source(
        title="TweetEval's emoji and sentiment tweets",
        citation=_TWEETEVAL,
        labelled_by="Not labelled for offence",
        terms=_TWEETEVAL_TERMS,
        home=_TWEETEVAL_HOME,
        files=("everyday_tweets/everyday_tweets.csv.gz",),
    ),
    "goemotions": Source(
        title="GoEmotions",
        citation="Demszky et al. 2020, GoEmotions: A Dataset of Fine-Grained Emotions",
        labelled_by="Not labelled for offence",
        terms="Apache-2.0",
        home="https://github.com/google-research/google-research/tree/master/goemotions",
        files=("goemotions/all.csv.gz",),
    ),
    "hatecheck": Source(
        title="HateCheck",
        citation="Röttger et al. 2021, HateCheck",
        labelled_by="Written by the authors, validated by ten trained annotators",
        terms="CC BY 4.0",
        home="https://github.com/paul-rottger/hatecheck-data",
        files=("hatecheck/hatecheck.csv.gz",),
    ),
    "hatemoji": Source(title="HatemojiBuild", files=("hatemoji/hatemoji_build.csv.gz",), **_HATEMOJI),
    "hatemoji_check": Source(title="HatemojiCheck", files=("hatemoji/hatemoji_check.csv.gz",), **_HATEMOJI),
    "hateval": Source(
        title="HatEval, English",
        citation=f"Basile et al. 2019, HatEval; as released in {_TWEETEVAL}",
        labelled_by="Crowd workers and experts",
        terms=f"{_TWEETEVAL_TERMS}; treated as non-commercial",
        home=_TWEETEVAL_HOME,
        files=("hateval/hateval.csv.gz",),
    ),
    "hatexplain": Source(
        title="HateXplain",
        citation="Mathew, Saha, Yimam, Biemann, Goyal and Mukherjee 2021, HateXplain: A Benchmark Dataset for "
        "Explainable Hate Speech Detection",
        labelled_by="Three Mechanical Turk workers a post",
        terms="MIT",
        home="https://github.com/hate-alert/HateXplain",
        files=("hatexplain/hatexplain.csv.gz",),
    ),
    "hinglish_top": Source(
        title="Hinglish-TOP",
        citation="Agarwal et al. 2022, CST5: Data Augmentation for Code-Switched Semantic Parsing",
        labelled_by="Written by translators; not labelled for offence",
        terms="Apache-2.0",
        home="https://github.com/google-research-datasets/Hinglish-TOP-Dataset",
        files=("hinglish_top/all.csv.gz",),
    ),
    "implicit_hate": Source(
        title="Implicit Hate",
        citation="ElSherief et al. 2021, Latent Hatred: A Benchmark for Understanding Implicit Hate Speech",
        labelled_by="Mechanical Turk workers and trained research assistants",
        terms="No licence stated for the data; the authors ask users to fill in a survey",
        home="https://github.com/SALT-NLP/implicit-hate",
        files=("implicit_hate/implicit_hate.csv.gz",),
        how_to_get="Fill in the authors' survey, follow their download link and take implicit_hate_v1_stg1_posts.tsv. "
        "Columns: text, label (not_hate, implicit_hate or explicit_hate).",
    ),
    "jigsaw": Source(
        title="Jigsaw Toxic Comment Classification",
        citation="cjadams et al. 2017, Toxic Comment Classification Challenge; Wulczyn, Thain and Dixon 2017, "
        "Ex Machina",
        labelled_by="Crowd raters for Jigsaw and Wikimedia",
        terms="CC0, with the comments under CC BY-SA 3.0, as reported by others",
        home="https://www.kaggle.com/c/jigsaw-toxic-comment-classification-challenge",
        files=("jigsaw/train_natural.csv.gz", "jigsaw/train_enriched.csv.gz", "jigsaw/test_raw_sample.csv.gz"),
        how_to_get="Sign in to Kaggle and accept the competition's rules. train_natural is train.csv or a random "
        "sample of it. train_enriched is further rows of train.csv, rich in toxic ones; the header alone will do. "
        "test_raw_sample is test.csv joined to test_labels.csv by id, without the rows labelled -1. "
        "Columns: comment_text, toxic, severe_toxic, obscene, threat, insult, identity_hate.",
    ),
    "measuring_hate_speech": Source(
        title="Measuring Hate Speech",
        citation="Kennedy, Bacon, Sahn and von Vacano 2020; Sachdeva et al. 2022, The Measuring Hate Speech Corpus",
        labelled_by="Mechanical Turk workers; reduced to one label by Röttger et al. 2022",
        terms="CC BY 4.0, as reported by others",
        home="https://huggingface.co/datasets/ucberkeley-dlab/measuring-hate-speech",
        files=("measuring_hate_speech/measuring_hate_speech.csv.gz",),
        how_to_get="Reduce the ratings to one row a comment, and keep as many other comments as hateful ones. "
        "Columns: text, label_hate_maj (1 if most raters call it hate speech, else 0).",
    ),
    "olid": Source(
        title="OLID, task A",
        citation=f"Zampieri et al. 2019, OLID; as released in {_TWEETEVAL}",
        labelled_by="Crowd workers",
        terms=_TWEETEVAL_TERMS,
        home=_TWEETEVAL_HOME,
        files=("olid/olid.csv.gz",),
    ),
    "sentimix": Source(
        title="SentiMix, Hinglish",
        citation="Patwa et al. 2020, SemEval-2020 Task 9: Overview of Sentiment Analysis of Code-Mixed Tweets",
        labelled_by="Bilingual annotators, for sentiment only",
        terms="No licence known",
        home="https://ritual-uh.github.io/sentimix2020",
        files=("sentimix/all.csv.gz",),
        how_to_get="Get the Hinglish files from the task's organisers, and join each tweet's tokens with spaces. "
        "Columns: id, text, sentiment (positive, neutral or negative), split (train, dev or test).",
    ),
    "thar": Source(
        title="THAR",
        citation="Sharma, Singh and Singh 2024, THAR: Targeted Hate Speech Against Religion",
        labelled_by="The authors' annotators",
        terms="No licence stated",
        home="https://github.com/aakash-dl/THAR",
        files=("thar/all.csv.gz",),
    ),
    "trac1": Source(
        title="TRAC-1, Hindi",
        citation="Kumar, Reganti, Bhatia and Maheshwari 2018, Aggression-annotated Corpus of Hindi-English "
        "Code-mixed Data",
        labelled_by="The authors' annotators",
        terms="CC BY-NC-SA 4.0",
        home="https://github.com/kmi-linguistics/trac-1",
        files=("trac1/hi.csv.gz",),
    ),
}

# Given out on registration only, so no part of a corpus folder: users pass them in as labelled files of their own.
REGISTRATION_HOMES = {
    "hasoc": "https://hasocfire.github.io",
    "hateday": "https://huggingface.co/datasets/manueltonneau/hateday",
}
