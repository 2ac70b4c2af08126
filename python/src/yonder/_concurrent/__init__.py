"""Threads and deadlines. Nothing here knows of connections."""
