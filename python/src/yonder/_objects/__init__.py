"""Proxies of the peer's objects, and the exports that the peer calls."""
