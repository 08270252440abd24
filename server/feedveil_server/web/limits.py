"""How much one request may hold."""

MAX_BODY_BYTES = 16 * 1024 * 1024
MAX_TEXTS = 10_000
