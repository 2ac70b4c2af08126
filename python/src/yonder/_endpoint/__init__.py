"""Connecting to a peer, and serving peers."""
