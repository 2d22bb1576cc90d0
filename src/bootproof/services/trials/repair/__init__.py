"""Repair: give renamed files their names back, as hard links, with a test as the proof."""
