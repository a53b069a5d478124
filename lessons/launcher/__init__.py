"""The `lessons` command, and the tools that deliver the course."""
