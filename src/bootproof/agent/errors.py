"""The ways in which a job ends without a verdict."""

from bootproof.model.wire import HandBack, HandBackCause


class InterruptedJobError(Exception):
    """A person came back, or the server has taken the job away."""


class JobLostError(Exception):
    """The server no longer counts the attempt as this machine's, or stayed away for too long."""


class HandBackError(Exception):
    def __init__(self, message: HandBack) -> None:
        super().__init__(message.reason)
        self.message = message


class CannotRunError(HandBackError):
    """This machine's set-up is at fault."""

    def __init__(self, reason: str) -> None:
        super().__init__(HandBack(why=HandBackCause.CANNOT_RUN, reason=reason))
