package dev.yonder.transport.socket;

import dev.yonder.concurrent.Threads;
import dev.yonder.transport.Address;
import dev.yonder.transport.Listener;
import dev.yonder.transport.Quietly;
import java.io.Closeable;
import java.io.IOException;
import java.net.SocketAddress;
import java.nio.channels.ClosedChannelException;
import java.nio.channels.ServerSocketChannel;
import java.nio.channels.SocketChannel;
import java.util.concurrent.locks.LockSupport;

/** The thread that accepts on a server socket. It is no daemon, so a serving program stays up. */
final class Acceptor implements Listener {
    private static final int BACKLOG = 4096;

    private final ServerSocketChannel server;
    private final Address address;
    private final Closeable name;
    private final Handler handler;
    private final Thread thread;

    /** Takes over an accepted socket, unless it throws. */
    interface Handler {
        void accept(SocketChannel socket) throws IOException;
    }

    private Acceptor(ServerSocketChannel server, Address address, Closeable name, Handler handler) {
        this.server = server;
        this.address = address;
        this.name = name;
        this.handler = handler;
        Runnable acceptOne = this::acceptOne;
        this.thread = Threads.create("accept", () -> repeatUntilClosed(acceptOne));
        thread.setDaemon(false);
    }

    /** Binds {@code server}, or closes it and throws. */
    static ServerSocketChannel bind(ServerSocketChannel server, SocketAddress local) throws IOException {
        try {
            return server.bind(local, BACKLOG);
        } catch (IOException e) {
            server.close();
            throw e;
        }
    }

    /** Closing closes {@code name} first, which is whatever else keeps the address taken. */
    static Acceptor start(ServerSocketChannel server, Address address, Closeable name, Handler handler) {
        Acceptor acceptor = new Acceptor(server, address, name, handler);
        SpareDescriptors.INSTANCE.retain();
        acceptor.thread.start();
        return acceptor;
    }

    @Override
    public Address address() {
        return address;
    }

    @Override
    public void close() {
        if (server.isOpen()) {
            Quietly.close(name);
            Quietly.close(server);
        }
        try {
            // The system frees the port only when the blocked accept has returned.
            thread.join();
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
        }
    }

    /** Survives any failure. Otherwise the server would stop accepting, and the program might exit as if all were well. */
    private void repeatUntilClosed(Runnable acceptOne) {
        while (server.isOpen()) {
            if (!Threads.attempt("Accepting a client", acceptOne)) {
                LockSupport.parkNanos(SpareDescriptors.PAUSE);
            }
        }
        SpareDescriptors.INSTANCE.release();
    }

    private void acceptOne() {
        if (!SpareDescriptors.INSTANCE.mayOpen()) {
            LockSupport.parkNanos(SpareDescriptors.PAUSE);
            return;
        }
        try {
            handOver(server.accept());
        } catch (ClosedChannelException closed) {
            // The loop ends.
        } catch (IOException e) {
            SpareDescriptors.INSTANCE.ranOut("accept on " + address, e);
        }
    }

    private void handOver(SocketChannel socket) {
        try {
            handler.accept(socket);
        } catch (IOException clientIsGone) {
            Quietly.close(socket);
        } catch (RuntimeException | Error e) {
            Quietly.close(socket);
            SharedSelector.INSTANCE.channelClosed();
            throw e;
        }
    }
}
