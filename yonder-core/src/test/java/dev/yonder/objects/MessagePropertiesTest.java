package dev.yonder.objects;

import static org.assertj.core.api.Assertions.assertThat;

import dev.yonder.Peers;
import dev.yonder.ScriptedPeer;
import dev.yonder.Yonder;
import dev.yonder.wire.value.Tagged;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.function.IntBinaryOperator;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.api.io.TempDir;

class MessagePropertiesTest {
    @RegisterExtension
    final Peers peers = new Peers();

    @Test
    void saysWhatABatchLacks() {
        IntBinaryOperator sum = Integer::sum;
        try (ScriptedPeer client =
                ScriptedPeer.clientOf(peers.add(Yonder.serve(Peers.ANY_PORT, IntBinaryOperator.class, sum)))) {
            long root = client.root();
            List<?> methods = (List<?>) ((Map<?, ?>) client.call(root, "@inspect")).get("methods");
            int index = methods.stream()
                    .map(method -> ((Map<?, ?>) method).get("name"))
                    .toList()
                    .indexOf("applyAsInt");
            assertThat(client.replyTo(client.request(root, "@batch", index, List.of(1, 2), index, List.of(3)))
                            .failure())
                    .startsWith("yonder.OutcomeRefused")
                    .contains("IntBinaryOperator.applyAsInt", "takes 2 arguments, not 1");
            assertThat(client.replyTo(client.request(root, "@batch", index, List.of(1, 2), index))
                            .failure())
                    .contains("a method that has no list of arguments");
        }
    }

    @Test
    void saysThatAFailedFutureNeedsAnException() {
        try (ScriptedPeer client = ScriptedPeer.clientOf(peers.serve(new Scenes.Stage()))) {
            long root = client.root();
            long promise = ScriptedPeer.idOf(((List<?>) client.call(root, "promises")).get(0));
            for (long request : List.of(
                    client.request(root, "length", new Tagged("failed", null)),
                    client.request(promise, "@fail", (Object) null))) {
                assertThat(client.replyTo(request).failure())
                        .contains("Throwable")
                        .doesNotContain("NullPointerException");
            }
        }
    }

    @Test
    void aServerSurvivesEditedConversations(@TempDir Path directory) throws IOException {
        Random random = new Random(1);
        int rounds = Integer.getInteger("conversations", 600);
        int refused = 0;
        try (MessagesFuzzer fuzzer = new MessagesFuzzer(directory)) {
            for (int round = 0; round < rounds; round++) {
                byte[] input = new byte[1 + Editor.EDIT_SIZE * (1 + round % 2)];
                random.nextBytes(input);
                List<List<?>> said = fuzzer.play(input);
                refused += said.stream().anyMatch(message -> message.get(0).equals("bye")) ? 1 : 0;
            }
        }
        assertThat(refused).as("conversations that the server ended").isBetween(rounds / 20, rounds * 9 / 10);
    }
}
