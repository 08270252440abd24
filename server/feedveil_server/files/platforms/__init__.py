"""The exports of each platform and collection tool: where the whole text of a post is, and what is not a post."""
