"""File formats. Each turns a source into entries, and knows nothing of what the entries mean."""
