package dev.yonder.objects.values;

import static dev.yonder.objects.values.ValueForm.form;
import static dev.yonder.objects.values.ValueForm.list;
import static dev.yonder.objects.values.ValueForm.text;

import java.net.Inet6Address;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.URI;
import java.net.URL;
import java.net.UnixDomainSocketAddress;
import java.net.UnknownHostException;
import org.jspecify.annotations.Nullable;

/** The forms of {@code java.net}. None looks up a name or an address, as {@code URL.equals} and {@code getHostName} do. */
final class NetForms {
    private static final int NO_SCOPE = -1;

    private NetForms() {}

    static @Nullable ValueForm named(String kind) {
        return switch (kind) {
            case "java.net.URI" -> form(URI.class, URI::toString, d -> new URI(d.text()));
            case "java.net.URL" -> form(URL.class, URL::toString, d -> new URL(d.text()));
            case "java.net.InetAddress" -> form(InetAddress.class, NetForms::writeAddress, NetForms::readAddress);
            case "java.net.InetSocketAddress" ->
                form(
                        InetSocketAddress.class,
                        v -> list(v.isUnresolved() ? v.getHostString() : writeAddress(v.getAddress()), v.getPort()),
                        NetForms::readSocketAddress);
            case "java.net.UnixDomainSocketAddress" -> text(UnixDomainSocketAddress.class, UnixDomainSocketAddress::of);
            default -> null;
        };
    }

    private static Object writeAddress(InetAddress address) {
        // Only toString tells, without a lookup, whether the address has a name.
        String shown = address.toString();
        String host = shown.substring(0, shown.lastIndexOf('/'));
        Integer scope =
                address instanceof Inet6Address v6 && v6.getHostAddress().contains("%") ? v6.getScopeId() : null;
        return list(host.isEmpty() ? null : host, address.getAddress(), scope);
    }

    private static InetAddress readAddress(CheckedData data) throws UnknownHostException {
        String host = data.sized(3).at(0).textOrNull();
        byte[] address = data.at(1).bytes();
        int scope = data.at(2).value() == null ? NO_SCOPE : data.at(2).within(0, Integer.MAX_VALUE);
        return address.length == 4 && scope == NO_SCOPE
                ? InetAddress.getByAddress(host, address)
                : Inet6Address.getByAddress(host, address, scope);
    }

    private static InetSocketAddress readSocketAddress(CheckedData data) throws UnknownHostException {
        CheckedData host = data.sized(2).at(0);
        int port = data.int32(1);
        return host.isText()
                ? InetSocketAddress.createUnresolved(host.name(), port)
                : new InetSocketAddress(readAddress(host), port);
    }
}
