"""Running one game: booting it, and repairing it."""
