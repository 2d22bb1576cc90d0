"""Scanning programs before they run."""
