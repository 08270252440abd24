"""Starts the server at login, through each system's own means. It needs no administrator rights."""
