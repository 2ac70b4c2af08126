package dev.yonder.link;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;
import static org.assertj.core.api.Assertions.assertThatNoException;

import dev.yonder.protocol.Token;
import dev.yonder.transport.Address;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** The rules alone: nothing here binds an address. */
class AdmissionTest {
    private static final Token TOKEN = new Token("0123456789abcdef\n");
    private static final Admission DEFAULT = new Admission(null, false, 1, 1);

    @ParameterizedTest
    @ValueSource(strings = {"tcp://0.0.0.0:1", "tcp://[::]:1", "tls://192.0.2.1:1", "ws://0.0.0.0:1"})
    void beyondLoopbackTakesATokenOrTheOwnersWord(String text) {
        Address address = Address.parse(text);

        assertThatIllegalArgumentException()
                .isThrownBy(() -> DEFAULT.checkGuards(address, false))
                .isInstanceOf(Admission.Unguarded.class)
                .withMessageContainingAll(text, "token(", "requireClientCertificates()", "allowAnyoneOnTheNetwork()");
        assertThatNoException().isThrownBy(() -> {
            new Admission(TOKEN, false, 1, 1).checkGuards(address, false);
            new Admission(null, true, 1, 1).checkGuards(address, false);
        });
    }

    @Test
    void clientCertificatesGuardOnlyTls() {
        assertThatNoException().isThrownBy(() -> DEFAULT.checkGuards(Address.parse("tls://0.0.0.0:1"), true));
        assertThatIllegalArgumentException()
                .isThrownBy(() -> DEFAULT.checkGuards(Address.parse("tcp://0.0.0.0:1"), true));
    }

    @ParameterizedTest
    @ValueSource(
            strings = {"tcp://127.0.0.2:1", "tcp://[::1]:1", "ws://localhost:1", "unix:///a", "shm:///a", "memory://a"})
    void thisMachineNeedsNoGuard(String text) {
        assertThatNoException().isThrownBy(() -> DEFAULT.checkGuards(Address.parse(text), false));
    }

    @Test
    void proofsAreThoseOfTheProtocolPage() {
        assertThat(TOKEN.proof("client", "0".repeat(64), "f".repeat(64)))
                .isEqualTo("f955b363a49c3b9a5cf730c6356cca29fbadaf8eee896da19a5d813a39751975");
        assertThat(TOKEN.proof("server", "0".repeat(64), "f".repeat(64)))
                .isEqualTo("b9df6412161fca31723c44dec655d52fdc2139dcacd5148b80251a8966f4c634");
    }

    @Test
    void aTokenIsNeverPrinted() {
        assertThat(new Admission(TOKEN, false, 1, 1).toString()).doesNotContain("0123");
        assertThatIllegalArgumentException()
                .isThrownBy(() -> new Token("hunter2"))
                .withMessageContaining("16 characters")
                .withMessageNotContaining("hunter2");
    }
}
