package dev.yonder.transport.tls;

import static java.nio.charset.StandardCharsets.UTF_16;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.yonder.Peers;
import dev.yonder.Yonder;
import dev.yonder.YonderBuilder;
import dev.yonder.api.NotRunException;
import dev.yonder.api.RefusedException;
import dev.yonder.transport.Address;
import dev.yonder.transport.Credential;
import dev.yonder.transport.Echo;
import dev.yonder.transport.Listener;
import dev.yonder.transport.Pair;
import dev.yonder.transport.Pipe;
import dev.yonder.transport.TlsOptions;
import dev.yonder.transport.TransportContract;
import dev.yonder.transport.TransportOptions;
import java.io.IOException;
import java.net.Socket;
import java.nio.file.Files;
import java.nio.file.Path;
import java.security.KeyStore;
import java.security.SecureRandom;
import java.security.cert.Certificate;
import java.time.Duration;
import java.util.List;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.function.Supplier;
import javax.net.ssl.KeyManager;
import javax.net.ssl.KeyManagerFactory;
import javax.net.ssl.SSLContext;
import javax.net.ssl.SSLSocket;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class TlsTest {
    private static final String ANY_PORT = "tls://127.0.0.1:0";
    private static final Credential ROOT = Credential.selfSigned("root");
    private static final Credential SERVER = ROOT.issue("server", "EC");
    private static final Credential CLIENT = ROOT.issue("client", "EC");

    @RegisterExtension
    final Peers peers = new Peers();

    @TempDir
    Path directory;

    private Path root;

    @BeforeEach
    void saveRoot() throws Exception {
        root = save(ROOT.certificatePem());
    }

    @ParameterizedTest
    @ValueSource(strings = {"RSA", "EC", "Ed25519"})
    void readsPemFilesAsPeopleSaveThem(String algorithm) throws Exception {
        Credential middle = ROOT.issue("middle", "EC");
        Credential leaf = middle.issue("leaf", algorithm);
        String chain = "\uFEFF# Für den Test\n" + middle.certificatePem() + "\nsubject=CN = leaf\n"
                + leaf.certificatePem().indent(2).stripTrailing();
        String key = "Bag Attributes\n" + Credential.pem("EC PARAMETERS", new byte[8]) + leaf.keyPem();
        String address = serve(Yonder.builder()
                .tlsIdentity(
                        save(chain.replace("\n", "\r\n")), Files.writeString(directory.resolve("key"), key, UTF_16)));

        assertWorks(
                Yonder.builder()
                        .tlsTrust(save(Credential.selfSigned("other").certificatePem() + ROOT.certificatePem())),
                address);
    }

    @ParameterizedTest
    @ValueSource(strings = {"RSA PRIVATE KEY", "EC PRIVATE KEY", "ENCRYPTED PRIVATE KEY"})
    void saysHowToConvertOtherKeyForms(String label) throws Exception {
        Path both = save(SERVER.certificatePem() + Credential.pem(label, new byte[40]));
        assertThatThrownBy(() -> serve(Yonder.builder().tlsIdentity(both, both)))
                .hasMessageContainingAll(label, "openssl pkcs8 -topk8 -nocrypt -in " + both);
    }

    @Test
    void namesTheFileThatIsWrong() throws Exception {
        Path certificate = save(SERVER.certificatePem());
        Path otherKey = save(CLIENT.keyPem());
        Path damaged = save(Credential.pem("PRIVATE KEY", new byte[9]) + Credential.pem("CERTIFICATE", new byte[9]));
        Path missing = directory.resolve("missing");
        assertThatThrownBy(() -> serve(Yonder.builder().tlsIdentity(certificate, otherKey)))
                .hasMessageEndingWith(otherKey + " belongs to no certificate in " + certificate);
        assertThatThrownBy(() -> serve(Yonder.builder().tlsIdentity(otherKey, certificate)))
                .hasMessageContaining(otherKey + " has no block from -----BEGIN CERTIFICATE-----");
        assertThatThrownBy(() -> serve(Yonder.builder().tlsIdentity(certificate, damaged)))
                .hasMessageContaining("the key in " + damaged + " is damaged");
        assertThatThrownBy(() -> serve(Yonder.builder().tlsIdentity(damaged, otherKey)))
                .hasMessageContaining("certificate 1 in " + damaged + " is damaged");
        assertThatThrownBy(() -> serve(Yonder.builder().tlsIdentity(certificate, missing)))
                .hasMessageEndingWith(missing + " does not exist");
    }

    @Test
    void refusesOptionsThatWouldNotProtect() throws Exception {
        assertThatThrownBy(() -> serve(Yonder.builder())).hasMessageContaining("needs a certificate");
        assertThatThrownBy(() -> serve(as(SERVER).requireClientCertificates())).hasMessageContaining("needs tlsTrust");
        assertThatThrownBy(() -> serve(as(SERVER).tlsContext(context(SERVER))))
                .hasMessageContaining("tlsContext replaces");
        assertThatThrownBy(() -> as(SERVER).serve(Peers.ANY_PORT, new Echo.Service()))
                .hasMessageContaining("is not encrypted; use tls://127.0.0.1:0");
    }

    @Test
    void verifiesTheHostNameAlsoWithAGivenContext() throws Exception {
        String address = serve(Yonder.builder().tlsContext(context(SERVER)));
        for (YonderBuilder client :
                List.of(Yonder.builder().tlsTrust(root), Yonder.builder().tlsContext(context(CLIENT)))) {
            assertWorks(client, address);
            assertRefused(client, address.replace("127.0.0.1", "localhost"), "not for the host name localhost");
        }
    }

    @Test
    void refusesAnUntrustedOrExpiredServer() throws Exception {
        assertRefused(Yonder.builder(), serve(as(SERVER)), "the server's certificate is not trusted");
        assertRefused(Yonder.builder().tlsTrust(root), serve(as(ROOT.issueExpired("old"))), "has expired");
    }

    @Test
    void admitsOnlyClientsWithATrustedCertificate() throws Exception {
        String address = serve(as(SERVER).tlsTrust(root).requireClientCertificates());
        Credential forged = Credential.selfSigned("root").issue("forged", "EC");
        assertRefused(Yonder.builder().tlsTrust(root), address, "requires a client certificate");
        assertRefused(as(Credential.selfSigned("stranger")).tlsTrust(root), address, "requires a client certificate");
        assertRefused(as(forged).tlsTrust(root), address, "requires a client certificate");
        assertWorks(as(CLIENT).tlsTrust(root), address);
    }

    @Test
    void showsEachEndThePeersCertificates() throws Exception {
        try (Pair pair = new Pair(Address.parse(ANY_PORT), options(SERVER), options(CLIENT))) {
            assertThat(pair.client.peerCertificates()).containsExactly(SERVER.certificate());
            assertThat(pair.server.peerCertificates()).containsExactly(CLIENT.certificate());
        }
    }

    @Test
    void showsServiceCodeItsCallersCertificate() throws Exception {
        Supplier<String> who = () -> Yonder.caller()
                .orElseThrow()
                .peerCertificates()
                .get(0)
                .getSubjectX500Principal()
                .getName();
        var server =
                peers.add(as(SERVER).tlsTrust(root).requireClientCertificates().serve(ANY_PORT, Supplier.class, who));

        assertThat(peers.add(as(CLIENT).tlsTrust(root).connect(server.address()))
                        .root(Supplier.class)
                        .get())
                .isEqualTo("CN=client");
    }

    @Test
    void saysThatAServerWhichHangsUpMayNotSpeakTls() {
        String plain = peers.serve(new Echo.Service()).address();

        assertThatThrownBy(() -> Yonder.connect(plain.replace("tcp", "tls")))
                .isInstanceOf(NotRunException.class)
                .hasMessageContaining("not speak TLS");
    }

    @Test
    void shakesHandsOnThreadsOfItsOwn() throws Exception {
        List<String> threads = new CopyOnWriteArrayList<>();
        SSLContext context = SSLContext.getInstance("TLS");
        context.init(keyManagers(SERVER), null, new SecureRandom() {
            @Override
            public void nextBytes(byte[] bytes) {
                threads.add(Thread.currentThread().getName());
                super.nextBytes(bytes);
            }
        });
        threads.clear();
        assertWorks(Yonder.builder().tlsTrust(root), serve(Yonder.builder().tlsContext(context)));
        assertThat(threads).isNotEmpty().allMatch(name -> name.startsWith("yonder-handshake"));
    }

    @Test
    void dropsAClientThatStallsInTheHandshake() throws Exception {
        Address address = Address.parse(serve(as(SERVER).connectTimeout(Duration.ofMillis(100))));
        try (Socket stalled = new Socket(address.host(), address.port())) {
            stalled.getOutputStream().write(new byte[] {22, 3, 3});
            assertThat(stalled.getInputStream().read()).isEqualTo(-1);
        }
    }

    /** The JDK's blocking socket is the other implementation; a second handshake is a key update in TLS 1.3. */
    @ParameterizedTest
    @ValueSource(strings = {"TLSv1.3", "TLSv1.2"})
    void updatesKeysButDoesNotRenegotiate(String protocol) throws Exception {
        var accepted = new CompletableFuture<Pipe>();
        Listener listener = new TlsTransport().listen(Address.parse(ANY_PORT), options(SERVER), accepted::complete);
        Address address = listener.address();
        byte[] frame = TransportContract.FRAME;
        try (SSLSocket socket =
                (SSLSocket) context(CLIENT).getSocketFactory().createSocket(address.host(), address.port())) {
            socket.setEnabledProtocols(new String[] {protocol});
            var client = TransportContract.start(() -> {
                socket.getOutputStream().write(frame);
                socket.startHandshake();
                socket.getOutputStream().write(frame);
                return socket.getInputStream().readNBytes(frame.length);
            });
            Pipe pipe = accepted.get();
            assertThat(Pair.readResting(pipe, frame.length)).isEqualTo(frame);
            if (protocol.equals("TLSv1.3")) {
                Pair.write(pipe, Pair.read(pipe, frame.length));
                assertThat(client.get()).isEqualTo(frame);
            } else {
                assertThatThrownBy(() -> Pair.read(pipe, frame.length)).hasMessageContaining("renegotiate");
            }
            pipe.close();
        } finally {
            listener.close();
        }
    }

    private void assertWorks(YonderBuilder client, String address) {
        assertThat(peers.add(client.connect(address)).root(Echo.class).ask(text -> text, "hi"))
                .isEqualTo("hi!");
    }

    /** Waiting cannot cure a refusal, so it comes at once. */
    private static void assertRefused(YonderBuilder client, String address, String cause) {
        assertThatThrownBy(() -> client.waitForServer(Duration.ofHours(1)).connect(address))
                .isInstanceOf(RefusedException.class)
                .hasMessageContaining(cause)
                .hasMessageNotContaining("maxHandshakes");
    }

    private String serve(YonderBuilder server) {
        return peers.add(server.serve(ANY_PORT, Echo.class, new Echo.Service())).address();
    }

    private YonderBuilder as(Credential own) throws Exception {
        Path both = save(own.bothPem());
        return Yonder.builder().tlsIdentity(both, both);
    }

    private TransportOptions options(Credential own) throws Exception {
        Path both = save(own.bothPem());
        TlsOptions tls = TlsOptions.NONE.withIdentity(both, both).withTrusted(root);
        return new TransportOptions(Duration.ofSeconds(30), Set.of(), tls.requiringClientCertificates());
    }

    private SSLContext context(Credential own) throws Exception {
        return TlsContexts.of(options(own).tls());
    }

    private static KeyManager[] keyManagers(Credential own) throws Exception {
        var store = KeyStore.getInstance("PKCS12");
        store.load(null, null);
        store.setKeyEntry("own", own.keys().getPrivate(), new char[0], new Certificate[] {own.certificate()});
        KeyManagerFactory factory = KeyManagerFactory.getInstance("SunX509");
        factory.init(store, new char[0]);
        return factory.getKeyManagers();
    }

    private Path save(String text) throws IOException {
        return Files.writeString(Files.createTempFile(directory, "", ".pem"), text);
    }
}
