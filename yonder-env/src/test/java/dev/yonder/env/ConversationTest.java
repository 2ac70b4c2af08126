package dev.yonder.env;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.yonder.wire.Parts;
import dev.yonder.wire.Wire;
import dev.yonder.wire.value.NdArray;
import dev.yonder.wire.value.Tuple;
import java.io.IOException;
import java.util.Base64;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;

/** Replays what a client said to UniEnv's server, and expects from ours what that one answered. */
class ConversationTest {
    @Test
    void reproducesEveryFrameOfTheServer() throws IOException {
        try (EnvServer rover = Envs.serve(Samples.LOOPBACK, "rover", new Rover());
                EnvServer others = Envs.builder()
                        .host("fleet", new Samples.Fleet())
                        .host("sim", new Samples.Sim())
                        .host("pilot", new Samples.Pilot())
                        .host("same", new Samples.Same())
                        .serve(Samples.LOOPBACK);
                RawClient first = new RawClient(rover);
                RawClient second = new RawClient(rover);
                RawClient third = new RawClient(others)) {
            String recording = new String(
                    getClass().getResourceAsStream("/conversation.jsonl").readAllBytes(), UTF_8);
            assertThat(recording).hasLineCount(49);
            for (String line : recording.lines().toList()) {
                Map<?, ?> turn = (Map<?, ?>) Wire.parse(UTF_8.encode(line));
                RawClient client = List.of(first, second, third).get(((Long) turn.get("connection")).intValue() - 1);
                byte[] frame = Base64.getDecoder().decode((String) turn.get("frame"));
                if (turn.get("from").equals("client")) {
                    client.write(frame);
                } else {
                    assertReproduces(client.read(), frame);
                }
            }
        }
    }

    private static void assertReproduces(byte[] ours, byte[] recorded) {
        Parts actual = Wire.split(ours);
        Parts expected = Wire.split(recorded);
        String document = text(expected);
        assertThat(text(actual)).isEqualTo(document);
        if (document.contains("c=jpeg")) {
            assertThat(Samples.distance(camera(ours), camera(recorded))).isLessThanOrEqualTo(4);
        } else {
            assertThat(actual.buffers()).as(document).isEqualTo(expected.buffers());
        }
    }

    /** Shows key order and the kind of each number. The recording keeps only the last line of a traceback. */
    private static String text(Parts frame) {
        List<?> message = (List<?>) Wire.parse(frame.document());
        if (message.get(1).equals(1L) && message.get(2) instanceof List<?> failure) {
            String lastLine = ((String) failure.get(2)).replaceAll("(?s).*\n(?=.)", "");
            return List.of(message.get(0), failure.get(0), failure.get(1), lastLine)
                    .toString();
        }
        return message.toString();
    }

    private static NdArray camera(byte[] frame) {
        Tuple start = (Tuple) ((List<?>) Wire.loads(frame)).get(2);
        return (NdArray) ((Map<?, ?>) start.get(1)).get("camera");
    }
}
