package dev.yonder.trials;

import static org.assertj.core.api.Assertions.assertThat;

import dev.yonder.AgentJvm;
import dev.yonder.WithAgent;
import dev.yonder.api.Task;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.eclipse.jgit.util.FileUtils;
import org.junit.jupiter.api.Test;

/** A library's first example prints the same when one expression, and nothing else, is evaluated in a worker. */
@WithAgent
class LibrariesTrial {
    private interface Example {
        void run(FirstExamples examples) throws Exception;
    }

    @Test
    void luceneWithItsDirectory() throws Exception {
        assertSameAsLocally(FirstExamples::lucene, "directory");
    }

    @Test
    void luceneWithItsWriter() throws Exception {
        assertSameAsLocally(FirstExamples::lucene, "writer");
    }

    @Test
    void luceneWithItsSearcher() throws Exception {
        assertSameAsLocally(FirstExamples::lucene, "searcher");
    }

    @Test
    void pdfboxWriting() throws Exception {
        assertSameAsLocally(FirstExamples::pdfbox, "new");
    }

    @Test
    void pdfboxReading() throws Exception {
        assertSameAsLocally(FirstExamples::pdfbox, "loaded");
    }

    @Test
    void poiWriting() throws Exception {
        assertSameAsLocally(FirstExamples::poi, "new");
    }

    @Test
    void poiReading() throws Exception {
        assertSameAsLocally(FirstExamples::poi, "loaded");
    }

    @Test
    void jsoup() throws Exception {
        assertSameAsLocally(FirstExamples::jsoup, "document");
    }

    @Test
    void jgit() throws Exception {
        assertSameAsLocally(FirstExamples::jgit, "git");
    }

    @Test
    void sqlite() throws Exception {
        assertSameAsLocally(FirstExamples::sqlite, "connection");
    }

    @Test
    void caffeine() throws Exception {
        assertSameAsLocally(FirstExamples::caffeine, "cache");
    }

    private static void assertSameAsLocally(Example example, String moved) throws Exception {
        assertThat(printedBy(example, moved)).isNotEmpty().isEqualTo(printedBy(example, null));
    }

    private static List<Object> printedBy(Example example, String moved) throws Exception {
        Path home = Files.createTempDirectory("yonder-libraries");
        List<String> inWorker = new ArrayList<>();
        FirstExamples examples = new FirstExamples(home, new FirstExamples.Maker() {
            @Override
            public <T> T make(String name, Task<T> expression) throws Exception {
                if (!name.equals(moved)) {
                    return expression.call();
                }
                inWorker.add(name);
                return AgentJvm.worker().call(expression);
            }
        });
        try {
            example.run(examples);
        } finally {
            FileUtils.delete(home.toFile(), FileUtils.RECURSIVE);
        }
        assertThat(inWorker).hasSize(moved == null ? 0 : 1);
        return examples.printed;
    }
}
