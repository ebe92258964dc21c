"""Invites, accounts and devices."""
