"""Importing: checking a new game, and putting it on its shelf.

`pipeline` lists the stages, `run` imports paths, `listing` shows imports, and `actions` holds their buttons.
`services.shelves` moves the files.
"""
