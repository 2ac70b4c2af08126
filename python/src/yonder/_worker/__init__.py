"""Child JVMs."""
