"""Egg Zone 1.11, one module to a subject. The numbers in comments and verdicts are its paragraphs."""
