"""Scores a file of posts: in batches, here or on a cluster, and from where an earlier run stopped."""
