package dev.yonder.trials;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.mockito.Mockito.mock;
import static org.mockito.Mockito.mockConstruction;
import static org.mockito.Mockito.spy;
import static org.mockito.Mockito.when;

import dev.yonder.Yonder;
import dev.yonder.api.Worker;
import dev.yonder.objects.blank.Blanks;
import java.io.ByteArrayOutputStream;
import java.io.File;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.jar.JarEntry;
import java.util.jar.JarFile;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import org.mockito.MockedConstruction;
import tools.jackson.databind.json.JsonMapper;

/** The agent beside other agents, and on all the classes of the libraries that the trials use. */
class AgentTrial {
    private static final List<String> CLASS_PATH =
            List.of(System.getProperty("java.class.path").split(File.pathSeparator));

    /** One class in this many is given guards, which takes the JVM tens of milliseconds each time. */
    private static final int GUARDED_STEP = Integer.getInteger("agent.step", 100);

    @TempDir
    Path temp;

    public static final class Hit {
        public int doc = 7;
        private String title = "first";

        public String title() {
            return title;
        }

        static String titleOf(Hit hit) {
            return hit.title;
        }
    }

    public static final class Page {
        public Hit best = new Hit();

        public boolean isBetterThan(Page other) {
            return best.doc > other.best.doc;
        }
    }

    @ParameterizedTest
    @ValueSource(booleans = {true, false})
    void besideJacocoAndMockito(boolean isYonderFirst) throws Exception {
        Path coverage = temp.resolve("jacoco.exec");
        String[] others = {
            "-javaagent:" + jar("org.jacoco.agent") + "=includes=dev.yonder.trials.*,destfile=" + coverage,
            "-javaagent:" + jar("mockito-core")
        };
        ByteArrayOutputStream errors = new ByteArrayOutputStream();
        var builder = Yonder.worker().output(errors, errors);
        // The launcher puts this variable's flags before all others.
        builder = isYonderFirst
                ? builder.jvmFlags(others)
                : builder.environment("JDK_JAVA_OPTIONS", String.join(" ", others));
        try (Worker<?> worker = builder.start()) {
            assertThat(worker.call(AgentTrial::mockAndProxy)).isEqualTo("mocked 8 first true mocked 7 null first 8");
        }
        assertThat(coverage).isNotEmptyFile();
        assertThat(errors.toString(UTF_8)).doesNotContain("Exception", "Error");
    }

    @Test
    void jacksonReadsAndWritesFields() throws Exception {
        try (Worker<?> worker = Yonder.worker().start()) {
            assertThat(worker.call(AgentTrial::mapProxy)).isEqualTo("{\"best\":{\"doc\":7}} 9");
        }
    }

    /** Listing a class's methods links it, and so verifies it. It also loads the types that their signatures name. */
    @Test
    void everyClassLinksAsItDoesWithoutTheAgent() throws Exception {
        try (Worker<?> worker = Yonder.worker().start()) {
            Map<String, String> without = failuresToLink();
            assertThat(Map.copyOf(worker.call(() -> Map.copyOf(failuresToLink())))
                            .keySet())
                    .isEqualTo(without.keySet());
            assertThat(worker.call(AgentTrial::guardAndLink)).isGreaterThan(5000 / GUARDED_STEP);
        }
    }

    /** Each agent rewrites the class after the other has. */
    @SuppressWarnings("DirectInvocationOnMock") // That the mock answers is the point.
    private static String mockAndProxy() throws Exception {
        Hit before = mock(Hit.class);
        when(before.title()).thenReturn("mocked");
        try (Worker<?> worker =
                Yonder.worker().environment("JDK_JAVA_OPTIONS", null).start()) {
            Page page = worker.call(Page::new);
            Hit hit = page.best;
            hit.doc++;
            String first = before.title() + " " + hit.doc + " " + hit.title();
            Page after = spy(new Page());
            String constructed;
            try (MockedConstruction<Hit> all = mockConstruction(Hit.class)) {
                constructed = new Hit().title();
            }
            return String.join(
                    " ",
                    first,
                    String.valueOf(new Page().isBetterThan(page) != page.isBetterThan(new Page())),
                    before.title(),
                    String.valueOf(after.best.doc),
                    constructed,
                    Hit.titleOf(hit),
                    String.valueOf(page.best.doc));
        }
    }

    private static String mapProxy() throws Exception {
        JsonMapper mapper = new JsonMapper();
        // Jackson makes its method handles before there is any proxy.
        mapper.writeValueAsString(new Page());
        try (Worker<?> worker = Yonder.worker().start()) {
            Page page = worker.call(Page::new);
            String written = mapper.writeValueAsString(page);
            mapper.readerForUpdating(page.best).readValue("{\"doc\":9}");
            return written + " " + worker.call(() -> page.best.doc);
        }
    }

    private static Map<String, String> failuresToLink() throws Exception {
        Map<String, String> failures = new TreeMap<>();
        for (String name : classNames()) {
            try {
                var unused = Class.forName(name, false, AgentTrial.class.getClassLoader())
                        .getDeclaredMethods();
            } catch (LinkageError e) {
                failures.put(name, e.toString());
            }
        }
        return failures;
    }

    /** The JVM verifies each class again as it gets its guards. */
    private static int guardAndLink() throws Exception {
        List<String> names = classNames();
        names.removeAll(failuresToLink().keySet());
        int count = 0;
        for (int i = 0; i < names.size(); i += GUARDED_STEP) {
            Class<?> type = Class.forName(names.get(i), false, AgentTrial.class.getClassLoader());
            if (!type.isInterface()) {
                Blanks.ofSubclass(type, proxy -> null);
                count++;
            }
        }
        return count;
    }

    private static List<String> classNames() throws Exception {
        List<String> names = new ArrayList<>();
        for (String entry : CLASS_PATH) {
            // Jazzer's classes load native code, and Yonder's own are not all woven.
            if (entry.endsWith(".jar") && !entry.contains("jazzer") && !entry.contains("yonder")) {
                try (JarFile jar = new JarFile(entry)) {
                    jar.stream()
                            .map(JarEntry::getName)
                            .filter(name -> name.endsWith(".class") && !name.contains("-"))
                            .forEach(
                                    name -> names.add(name.replace(".class", "").replace('/', '.')));
                }
            }
        }
        return names;
    }

    private static String jar(String artifact) {
        return CLASS_PATH.stream()
                .filter(entry -> Path.of(entry).getFileName().toString().startsWith(artifact))
                .findFirst()
                .orElseThrow();
    }
}
