"""How a use case tells its caller how far it is."""


class Progress:
    """Ignores everything; a caller that shows progress overrides the methods."""

    def begin(self, stage: str, total: int | None) -> None:
        pass

    def advance(self, name: str) -> None:
        pass

    def warn(self, message: str) -> None:
        pass


SILENT = Progress()
