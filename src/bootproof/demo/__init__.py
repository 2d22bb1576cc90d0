"""Small cartridges that Bootproof writes itself, for a first run and for tests."""

from bootproof.demo.shelf import write_demo_shelf

__all__ = ["write_demo_shelf"]
