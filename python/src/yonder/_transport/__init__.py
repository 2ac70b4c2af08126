"""Sockets, TLS and shared memory, and how frames move over them."""
