"""Sealed records, synced between devices. The server can open none of them."""
