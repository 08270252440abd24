"""The local server, the audit store, the file readers and the command line."""

import os

# ONNX Runtime starts its uploader and saves a device id as it is imported, before its API can tell it not to.
os.environ["ORT_DISABLE_TELEMETRY"] = "1"
