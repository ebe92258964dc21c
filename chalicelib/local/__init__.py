"""`kidoku serve`: the same app on this computer, with no AWS account."""
