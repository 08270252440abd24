"""The local server, the audit store, the file readers and the command line."""
