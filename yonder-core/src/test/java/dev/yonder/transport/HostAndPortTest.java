package dev.yonder.transport;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;

import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class HostAndPortTest {
    @ParameterizedTest
    @CsvSource({
        "tcp://my_db:7000, my_db, 7000",
        "tcp://[::1]:0, ::1, 0",
        "tls://a.example:443/, a.example, 443",
        "ws://localhost:80/any/path?x=1:2, localhost, 80"
    })
    void areRead(String text, String host, int port) {
        Address address = Address.parse(text);

        assertThat(address.host()).isEqualTo(host);
        assertThat(address.port()).isEqualTo(port);
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "tcp://host",
                "tcp://:1",
                "tcp://host:65536",
                "tcp://host:1/inventory",
                "tcp://me@host:1",
                "tcp://host:1?x"
            })
    void nothingIsMissingOrIgnored(String text) {
        assertThatIllegalArgumentException()
                .isThrownBy(() -> Address.parse(text).port())
                .withMessageContaining("needs a host and a port");
    }
}
