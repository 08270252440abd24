"""The default model's members. Each gives one logit an output for a normalised text."""
