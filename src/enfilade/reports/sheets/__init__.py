"""Draws a question's `Sheet`: for a terminal, as Markdown, CSV or HTML, and as a chart file."""
