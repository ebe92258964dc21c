"""Routes, request models, authentication, and errors to statuses."""
