package dev.yonder.checks;

import static com.tngtech.archunit.lang.syntax.ArchRuleDefinition.classes;
import static com.tngtech.archunit.lang.syntax.ArchRuleDefinition.noClasses;
import static com.tngtech.archunit.library.dependencies.SlicesRuleDefinition.slices;

import com.tngtech.archunit.core.domain.JavaClasses;
import com.tngtech.archunit.core.importer.ClassFileImporter;
import com.tngtech.archunit.core.importer.ImportOption;
import java.util.List;
import org.junit.jupiter.api.Test;

/** Each layer uses only those below it, and no packages form a circle. */
class LayersTest {
    /** From the top down. */
    private static final List<String> LAYERS = List.of(
            "dev.yonder.bench..",
            "dev.yonder.cli..",
            "dev.yonder.examples..",
            "dev.yonder.micrometer..",
            "dev.yonder.env..",
            "dev.yonder.ws..",
            "dev.yonder",
            "dev.yonder.pool..",
            "dev.yonder.spawn..",
            "dev.yonder.objects..",
            "dev.yonder.observe..",
            "dev.yonder.dispatch..",
            "dev.yonder.link..",
            "dev.yonder.protocol..",
            "dev.yonder.transport..",
            "dev.yonder.concurrent..",
            "dev.yonder.api..",
            "dev.yonder.wire..");

    static {
        // ArchUnit logs through SLF4J, which would warn that nothing listens.
        System.setProperty("slf4j.internal.verbosity", "ERROR");
    }

    private static final JavaClasses LIBRARY = new ClassFileImporter()
            .withImportOption(ImportOption.Predefined.DO_NOT_INCLUDE_TESTS)
            .withImportOption(location -> !location.contains("-tests.jar"))
            .importPackages("dev.yonder");

    @Test
    void everyClassIsInALayer() {
        classes().should().resideInAnyPackage(LAYERS.toArray(String[]::new)).check(LIBRARY);
    }

    @Test
    void noLayerUsesOneAboveIt() {
        for (int layer = 1; layer < LAYERS.size(); layer++) {
            noClasses()
                    .that()
                    .resideInAPackage(LAYERS.get(layer))
                    .should()
                    .dependOnClassesThat()
                    .resideInAnyPackage(LAYERS.subList(0, layer).toArray(String[]::new))
                    .check(LIBRARY);
        }
    }

    @Test
    void theCoreUsesOnlyItsFewLibraries() {
        classes()
                .that()
                .resideInAnyPackage(LAYERS.subList(LAYERS.indexOf("dev.yonder"), LAYERS.size())
                        .toArray(String[]::new))
                .should()
                .onlyDependOnClassesThat()
                .resideInAnyPackage(
                        "dev.yonder..",
                        "java..",
                        "javax..",
                        "jdk..",
                        "sun..",
                        "tools.jackson.core..",
                        "org.objectweb.asm..",
                        "yonder.shaded.asm..",
                        "org.objenesis..",
                        "org.jspecify..",
                        "com.google.errorprone.annotations..",
                        "net.jpountz..")
                .check(LIBRARY);
    }

    @Test
    void noPackagesFormACircle() {
        slices().matching("dev.(**)").should().beFreeOfCycles().check(LIBRARY);
    }
}
