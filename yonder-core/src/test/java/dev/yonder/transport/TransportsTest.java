package dev.yonder.transport;

import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Nested;
import org.junit.jupiter.api.io.TempDir;

class TransportsTest {
    @Nested
    class Tcp extends TransportContract {
        @Override
        protected String address(String name) {
            return "tcp://127.0.0.1:0";
        }
    }

    @Nested
    class Unix extends TransportContract {
        @Override
        protected String address(String name) {
            return "unix://" + directory.resolve(name);
        }
    }

    @Nested
    class Memory extends TransportContract {
        @Override
        protected String address(String name) {
            return "memory://" + directory.resolve(name);
        }
    }

    @Nested
    class Shm extends TransportContract {
        @Override
        protected String address(String name) {
            return "shm://" + directory.resolve(name);
        }
    }

    @Nested
    class Tls extends TransportContract {
        private Path pem;

        @BeforeEach
        void makeCertificate(@TempDir Path secrets) throws Exception {
            pem = Files.writeString(
                    secrets.resolve("both.pem"), Credential.selfSigned("both").bothPem());
        }

        @Override
        protected String address(String name) {
            return "tls://127.0.0.1:0";
        }

        @Override
        protected String pem() {
            return pem.toString();
        }
    }
}
