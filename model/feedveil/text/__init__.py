"""Text handling, shared by training and serving."""
