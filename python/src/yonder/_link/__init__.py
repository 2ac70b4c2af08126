"""Requests and replies on one connection. Nothing here knows of objects."""
