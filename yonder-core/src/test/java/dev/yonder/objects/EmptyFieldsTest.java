package dev.yonder.objects;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.google.gson.Gson;
import dev.yonder.Yonder;
import dev.yonder.api.RefusedException;
import dev.yonder.api.Worker;
import org.junit.jupiter.api.Test;

/** This JVM has no agent, and its worker has. */
class EmptyFieldsTest {
    public static class User {
        private String name = "ann";
        private int age = 30;

        public String describe() {
            return name + " " + age;
        }
    }

    @Test
    void gsonIsRefusedWhereThereIsNoAgentAndRightWhereThereIs() throws Exception {
        try (Worker<?> worker = Yonder.worker().start()) {
            User remote = worker.call(User::new);
            User local = new User();

            assertThat(remote.describe()).isEqualTo("ann 30");
            assertThatThrownBy(() -> new Gson().toJson(remote))
                    .isInstanceOf(RefusedException.class)
                    .hasMessageContainingAll("its own fields are empty", "-javaagent:");
            assertThat(worker.call(() -> new Gson().toJson(local))).isEqualTo("{\"name\":\"ann\",\"age\":30}");
        }
    }
}
