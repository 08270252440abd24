"""Classify posts as hate, offensive or neither, on your own computer."""

import os
from importlib.metadata import version

from feedveil.classifier import Classifier
from feedveil.errors import FeedveilError
from feedveil.results import ModelInfo, Result

__all__ = ["Classifier", "FeedveilError", "ModelInfo", "Result"]
__version__ = version("feedveil")

# ONNX Runtime starts its uploader and saves a device id as it is imported, before its API can tell it not to.
os.environ["ORT_DISABLE_TELEMETRY"] = "1"
