package dev.yonder.link;

import dev.yonder.api.NotRunException;
import dev.yonder.api.RefusedException;
import dev.yonder.concurrent.Deadline;
import dev.yonder.concurrent.Durations;
import dev.yonder.concurrent.Threads;
import dev.yonder.link.calls.CallingThread;
import dev.yonder.link.calls.IncomingCall;
import dev.yonder.link.calls.IncomingCalls;
import dev.yonder.link.calls.Quota;
import dev.yonder.protocol.Messages;
import dev.yonder.transport.Address;
import dev.yonder.transport.Listener;
import dev.yonder.transport.Pipe;
import dev.yonder.transport.Transport;
import dev.yonder.transport.schemes.Transports;
import dev.yonder.wire.MemoryBudget;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.ConnectException;
import java.util.Collection;
import java.util.Collections;
import java.util.List;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.locks.LockSupport;
import java.util.function.Function;
import java.util.function.Predicate;
import javax.net.ssl.SSLHandshakeException;
import org.jspecify.annotations.Nullable;

/** The links of one endpoint: it opens them, keeps their time, and closes them. */
public final class LinkGroup {
    private static final long FAREWELL = TimeUnit.SECONDS.toNanos(1);

    final MemoryBudget budget;
    final ConnectionLimiter limiter;
    final IncomingCalls.Limits callLimits;

    private final LinkOptions options;
    private final Set<Link> links = ConcurrentHashMap.newKeySet();
    private final Clock clock = new Clock(links);
    private volatile @Nullable Listener listener;
    private volatile boolean closing;

    public LinkGroup(LinkOptions options) {
        this.options = options;
        this.budget = new MemoryBudget(options.maxUnfinishedBytes());
        this.limiter = new ConnectionLimiter(options.admission());
        this.callLimits = new IncomingCalls.Limits(
                options.maxCallsInFlight(),
                options.maxCallDepth(),
                newQuota(options.maxQueuedBytes()),
                newQuota(options.maxQueuedBytes()));
        clock.everyStep((nanos, active) -> CallingThread.sweepIfDue());
        clock.measure(Durations.nanos(options.maxSilence()));
        clock.measure(Durations.nanos(options.transport().connectTimeout()));
    }

    /** Accepts clients on {@code address}, and returns it as bound. */
    public String listen(String address, Function<Link, ? extends Handler> handlers) {
        Address parsed = Address.parse(address);
        try {
            Transport transport = Transports.of(parsed);
            options.admission().checkGuards(parsed, options.transport().tls().requiresClientCertificates());
            Listener bound = transport.listen(parsed, options.transport(), pipe -> accept(pipe, handlers));
            listener = bound;
            return bound.address().toString();
        } catch (IOException e) {
            throw new UncheckedIOException("Cannot serve on " + address + ": " + e.getMessage(), e);
        }
    }

    /** Opens a link, on which {@link Link#greet} comes first. */
    public Link connect(String address, Function<Link, ? extends Handler> handlers) {
        Address parsed = Address.parse(address);
        try {
            return open(Transports.of(parsed).connect(parsed, options.transport()), true, handlers);
        } catch (IOException e) {
            String advice = e instanceof ConnectException ? "; is a server running there?" : "";
            String message = "Cannot connect to " + address + ": " + e.getMessage() + advice;
            throw e instanceof SSLHandshakeException
                    ? new RefusedException(message, e, false)
                    : new NotRunException(message, e);
        }
    }

    public LinkOptions options() {
        return options;
    }

    public Collection<Link> links() {
        return Collections.unmodifiableSet(links);
    }

    /** A limit on bytes that all these links share. */
    public Quota newQuota(long limit) {
        return new Quota(limit, links::size);
    }

    public Clock clock() {
        return clock;
    }

    /**
     * Takes no new calls, gives those under way the grace period, closes every link, and runs {@code afterwards}.
     * Inside a served call it returns at once, so that this call too can finish.
     */
    public void close(Runnable afterwards) {
        closing = true;
        Listener bound = listener;
        List<Link> ending = List.copyOf(links);
        ending.stream()
                .filter(link -> link.settings().isYonder())
                .forEach(link -> link.sender().notice(Messages.CLOSING, null));
        close(ending, bound == null ? () -> {} : bound::close, afterwards);
    }

    void close(List<Link> ending, Runnable stopListening, Runnable afterwards) {
        ending.forEach(link -> link.incoming().drain());
        Runnable rest = () -> {
            finish(ending);
            afterwards.run();
        };
        IncomingCall serving = IncomingCall.current();
        if (serving != null && serving.isInside(this)) {
            // The listener may be all that keeps the program up, and the calls under way still need it to be.
            Thread closer = Threads.create("closer", rest);
            closer.setDaemon(false);
            closer.start();
            stopListening.run();
        } else {
            stopListening.run();
            rest.run();
        }
    }

    void remove(Link link) {
        limiter.leave(link);
        links.remove(link);
        clock.linksChanged();
    }

    private void accept(Pipe pipe, Function<Link, ? extends Handler> handlers) {
        if (closing) {
            pipe.close();
        } else {
            open(pipe, false, handlers);
        }
    }

    private Link open(Pipe pipe, boolean isClient, Function<Link, ? extends Handler> handlers) {
        Link link = new Link(this, pipe, isClient, handlers);
        if (!isClient) {
            limiter.enter(link);
        }
        links.add(link);
        clock.linksChanged();
        // Closing sets the flag first and lists the links second, so one of the two sees the other.
        if (closing) {
            link.end(Link.CLOSED_HERE, false);
        }
        link.sender().reader().watch();
        return link;
    }

    private void finish(List<Link> ending) {
        awaitAll(ending, Link::isSettled, Deadline.after(options.closeGrace()));
        ending.forEach(link -> link.sayBye(""));
        // Closing with unread bytes would reset the connection, and could take the last replies with it.
        awaitAll(ending, link -> !link.settings().isYonder(), Deadline.afterNanos(FAREWELL));
        ending.forEach(link -> link.end(Link.CLOSED_HERE, false));
    }

    private void awaitAll(List<Link> ending, Predicate<Link> condition, Deadline deadline) {
        // Closing is often the answer to an interrupt, and should be no less orderly for it.
        boolean interrupted = Thread.interrupted();
        long nap = TimeUnit.MICROSECONDS.toNanos(50);
        while (!ending.stream().allMatch(condition.or(Link::isClosed))
                && !deadline.hasPassed()
                && !Thread.currentThread().isInterrupted()) {
            LockSupport.parkNanos(this, nap);
            nap = Math.min(2 * nap, Clock.SHORTEST_STEP);
        }
        if (interrupted) {
            Thread.currentThread().interrupt();
        }
    }
}
