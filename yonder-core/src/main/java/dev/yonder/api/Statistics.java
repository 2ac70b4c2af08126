package dev.yonder.api;

import java.util.Map;

/**
 * One end of a connection in numbers: what it holds now, and what it has done since it opened.
 *
 * @param exports objects that this end keeps alive for the peer
 * @param imports the peer's objects of which this end has proxies
 * @param pendingCalls calls of this end that await a reply
 * @param servedCalls calls of the peer that await a reply
 * @param exportsByType the exports, by the name of the type that each was sent as
 * @param outgoing this end's calls, and the bytes that it has written
 * @param incoming the peer's calls, and the bytes that this end has read
 */
public record Statistics(
        int exports,
        int imports,
        int pendingCalls,
        int servedCalls,
        Map<String, Integer> exportsByType,
        Totals outgoing,
        Totals incoming) {

    /**
     * What has gone in one direction.
     *
     * @param calls requests, the library's own among them; a chain or a batch of one-way calls is one
     * @param errors those requests that were answered with a failure, or that their sender gave up or lost
     * @param bytes of all messages, without what TLS or WebSocket adds
     */
    public record Totals(long calls, long errors, long bytes) {}
}
