package dev.yonder.ws;

import dev.yonder.transport.TransportContract;

class WebSocketContractTest extends TransportContract {
    @Override
    protected String address(String name) {
        return "ws://127.0.0.1:0";
    }
}
