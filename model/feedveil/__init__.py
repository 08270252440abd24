"""Classify posts as hate, offensive or neither, on your own computer."""

from importlib.metadata import version

from feedveil.classifier import Classifier
from feedveil.errors import FeedveilError
from feedveil.results import ModelInfo, Result

__all__ = ["Classifier", "FeedveilError", "ModelInfo", "Result"]
__version__ = version("feedveil")
