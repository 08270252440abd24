"""Reads a request into a model, or refuses it and names the cause."""

import json
import re
from itertools import islice
from typing import TypeVar

from flask import request
from pydantic import BaseModel, ValidationError

from feedveil_server.web.errors import Refusal
from feedveil_server.web.limits import MAX_FORM_BYTES, MAX_JSON_TOKENS, MAX_TEXTS

Body = TypeVar("Body", bound=BaseModel)

_TOKEN = re.compile(rb'"(?:[^"\\]++|\\.)*+"?|[,\[{]', re.DOTALL)


def read_body(model: type[Body]) -> Body:
    if not request.is_json:
        raise Refusal(415, "unsupported_media_type", "Send JSON, with the header Content-Type: application/json.")
    body = request.get_data(cache=False)
    # Parsed and checked, a few megabytes of tiny values would take gigabytes.
    if any(islice(_TOKEN.finditer(body), MAX_JSON_TOKENS, None)):
        raise Refusal(413, "too_large", f"The request has too many values. Send at most {MAX_TEXTS:,} texts at once.")
    try:
        # Pydantic's own parser rejects lone surrogates, which posts cut in mid-emoji have.
        parsed = json.loads(body)
    except RecursionError:
        raise Refusal(400, "too_deep", "The JSON is nested too deeply.") from None
    except ValueError as error:
        raise Refusal(400, "invalid_json", f"The body is not valid JSON: {error}.") from None
    if not isinstance(parsed, dict):
        raise Refusal(400, "invalid_request", f"The body must be a JSON object, with {', '.join(model.model_fields)}.")
    return validate(model, parsed)


def check_form_size() -> None:
    """Flask's own limit on forms covers only multipart ones."""
    if not request.path.startswith("/v1/") and (request.content_length or 0) > MAX_FORM_BYTES:
        raise Refusal(413, "too_large", f"The form is too large. The limit is {MAX_FORM_BYTES // 2**20} MiB.")


def validate(model: type[Body], values: object) -> Body:
    try:
        return model.model_validate(values)
    except ValidationError as error:
        problem = error.errors(include_input=False, include_url=False)[0]
        where = "".join(f"[{part}]" if isinstance(part, int) else f".{part:.80}" for part in problem["loc"])
        raise Refusal(400, "invalid_request", f"{where.lstrip('.') or 'The request'}: {problem['msg']}.") from None
