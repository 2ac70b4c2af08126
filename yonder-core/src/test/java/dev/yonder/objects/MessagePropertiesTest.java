package dev.yonder.objects;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Random;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class MessagePropertiesTest {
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
