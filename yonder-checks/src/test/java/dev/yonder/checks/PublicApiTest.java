package dev.yonder.checks;

import static org.assertj.core.api.Assertions.assertThat;

import dev.yonder.checks.Checkout.Library;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/** What users get of each library module. */
class PublicApiTest {
    private static final String LIBRARIES = "dev.yonder.checks.Checkout#libraries";

    @ParameterizedTest
    @MethodSource(LIBRARIES)
    void isListed(Library library) throws Exception {
        Path file = Checkout.ROOT.resolve("api/" + library + ".txt");
        String actual = String.join("\n", ApiListing.of(library)) + "\n";
        if (Boolean.getBoolean("rewriteApi")) {
            Files.writeString(file, actual);
        }
        assertThat(Files.exists(file) ? Files.readAllLines(file) : List.<String>of())
                .withFailMessage("api/%s.txt is stale. Run tools/list-api, read the diff, and commit it.", library)
                .isEqualTo(actual.lines().toList());
    }

    @ParameterizedTest
    @MethodSource(LIBRARIES)
    void isDocumented(Library library) throws IOException {
        List<String> missing = new ArrayList<>();
        for (String packageName : library.packages()) {
            missing.addAll(Undocumented.in(library.sources(packageName)));
        }
        assertThat(missing)
                .withFailMessage("These need Javadoc:%n%s", String.join("\n", missing))
                .isEmpty();
    }

    @ParameterizedTest
    @MethodSource(LIBRARIES)
    void isInTheBom(Library library) {
        assertThat(Checkout.ROOT.resolve("yonder-bom/pom.xml")).content().contains("<artifactId>" + library + "<");
    }
}
