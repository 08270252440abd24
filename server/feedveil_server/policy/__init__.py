"""Browser policies that apply a parent preset and keep the extension in place."""
