"""A narrow storage port, with DynamoDB and SQLite behind it."""
