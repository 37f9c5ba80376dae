"""Draws what the questions and games have to show: text, files, charts and maps."""
