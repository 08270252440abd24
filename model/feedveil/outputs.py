"""The default model's outputs, in the order that its members give them."""

from feedveil.results import BULLYING, TARGETS, TOXICITY

# `flagged` is hate or offensive.
OUTPUTS = ("hate", "flagged", *TOXICITY, *TARGETS, *(f"bullying_{name}" for name in BULLYING))
HATE, FLAGGED = 0, 1
# Each of these is a reason to flag a post, so the score for flagging is the highest of them.
REASONS_TO_FLAG = [OUTPUTS.index(name) for name in ("hate", "flagged", "obscene", "insult", "threat")]
TOXICITY_COLUMNS = slice(2, 2 + len(TOXICITY))
TARGET_COLUMNS = slice(TOXICITY_COLUMNS.stop, TOXICITY_COLUMNS.stop + len(TARGETS))
BULLYING_COLUMNS = slice(TARGET_COLUMNS.stop, len(OUTPUTS))
