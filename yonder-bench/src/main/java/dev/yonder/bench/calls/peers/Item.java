package dev.yonder.bench.calls.peers;

import java.io.Serializable;

/** A small record. */
public record Item(int id, String name, double x, double y) implements Serializable {}
