"""Upkeep: the set-up, settings, tokens and pruning."""
