"""How much one request may hold."""

MAX_BODY_BYTES = 16 * 1024 * 1024
# Parsed, a form of tiny fields takes dozens of times its size.
MAX_FORM_BYTES = 1024 * 1024
MAX_TEXTS = 10_000
# Strings, commas and opening brackets. The largest request that the API accepts has under half as many.
MAX_JSON_TOKENS = 100_000
