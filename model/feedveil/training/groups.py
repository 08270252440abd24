"""Neutral names for groups of people: to fill slots, swap one group for another, and label targets."""

import csv
import re
from pathlib import Path

WRITTEN = Path(__file__).parent / "written"

with (WRITTEN / "groups.tsv").open(encoding="utf-8", newline="") as _file:
    GROUPS = list(csv.DictReader(_file, delimiter="\t"))

PLURAL = re.compile(rf"\b(?:{'|'.join(group['people'] for group in GROUPS)}|blacks|whites)\b", re.IGNORECASE)

MENTIONS = {
    target: re.compile(rf"\b(?:{words})s?\b", re.IGNORECASE)
    for target, words in {
        "ethnicity": "black|white|brown|asian|arab|latino|hispanic|roma|romani|gypsy|gypsies|indigenous|race|dalit",
        "religion": "muslim|islam|islamic|jew|jewish|christian|catholic|hindu|sikh|atheist|musalman",
        "gender": "woman|women|girl|female|feminist|trans|transgender|nonbinary|aurat",
        "sexuality": "gay|lesbian|bisexual|homosexual|queer|lgbtq?",
        "age": "old people|elderly|pensioner|boomer",
        "disability": "disabled|disability|disabilities|autistic|autism|deaf|wheelchair|mentally ill|handicapped",
        "origin": "immigrant|refugee|migrant|illegals|foreigner|asylum|mexican|chinese|indian|pakistani|african|polish",
    }.items()
}
ANY_MENTION = re.compile("|".join(pattern.pattern for pattern in MENTIONS.values()), re.IGNORECASE)
