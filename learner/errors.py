"""The one error that learners raise."""


class CannotLearn(ValueError):
    """This learner cannot work with these options, this space or these data."""

    def __init__(self, cause: str, hint: str = "") -> None:
        super().__init__(cause, hint)
        self.cause, self.hint = cause, hint
