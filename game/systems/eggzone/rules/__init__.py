"""The rules of Egg Zone 1.11. The numbers in comments and verdicts are its paragraphs.

Each layer imports only those before it: `army`, `state`, `queries`, `proposals`, `display`, `decisions`,
then `steps` and `overlays` side by side, and last `ruleset`.
"""
