package dev.yonder.api;

/**
 * The sizes of one connection's tables.
 *
 * @param exports objects that this end keeps alive for the peer
 * @param imports the peer's objects of which this end has proxies
 * @param pendingCalls calls of this end that await a reply
 * @param servedCalls calls of the peer that await a reply
 */
public record Statistics(int exports, int imports, int pendingCalls, int servedCalls) {}
