"""Every failure that a user can meet. Each message is one line: the cause, then what to do."""


class KidokuError(Exception):
    """The base of all errors that Kidoku raises on purpose."""

    code = "internal"


class InvalidInputError(KidokuError):
    """A file, code, option or request cannot be used as it is."""

    code = "invalid"


class TooLargeError(InvalidInputError):
    """An input is past a stated limit."""

    code = "too_large"


class NotSignedInError(KidokuError):
    """A token, invite or setup code is missing or not accepted."""

    code = "unauthorized"


class WrongKeyError(KidokuError):
    """The key that was lent is not the account's."""

    code = "wrong_key"


class BrokenSealError(KidokuError):
    """Sealed data was altered, swapped, or sealed under another key."""

    code = "broken_seal"


class UnknownFormatError(KidokuError):
    """Stored data comes from a newer release."""

    code = "unknown_format"


class UnavailableError(KidokuError):
    """The server or its store cannot answer now. Trying again is safe."""

    code = "unavailable"
