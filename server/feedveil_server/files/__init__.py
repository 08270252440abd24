"""Reads posts from the files that people have, and writes results. Everything streams."""
