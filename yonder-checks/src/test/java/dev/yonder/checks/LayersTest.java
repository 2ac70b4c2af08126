package dev.yonder.checks;

import static com.tngtech.archunit.lang.syntax.ArchRuleDefinition.classes;
import static com.tngtech.archunit.lang.syntax.ArchRuleDefinition.noClasses;
import static com.tngtech.archunit.library.dependencies.SlicesRuleDefinition.slices;
import static org.assertj.core.api.Assertions.assertThat;

import com.tngtech.archunit.core.domain.JavaClass;
import com.tngtech.archunit.core.domain.JavaClasses;
import com.tngtech.archunit.core.importer.ClassFileImporter;
import com.tngtech.archunit.core.importer.ImportOption;
import java.util.ArrayDeque;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Queue;
import java.util.Set;
import java.util.stream.Collectors;
import org.junit.jupiter.api.Test;

/** Each layer uses only those below it, no packages form a circle, and the parts stay small. */
class LayersTest {
    /** From the top down. */
    private static final List<String> LAYERS = List.of(
            "dev.yonder.bench..",
            "dev.yonder.cli..",
            "dev.yonder.examples..",
            "dev.yonder.spring..",
            "dev.yonder.micrometer..",
            "dev.yonder.env..",
            "dev.yonder.ws..",
            "dev.yonder",
            "dev.yonder.pool..",
            "dev.yonder.spawn..",
            "dev.yonder.objects.session",
            "dev.yonder.objects.proxy",
            "dev.yonder.objects.serve",
            "dev.yonder.objects.mirror",
            "dev.yonder.objects.call",
            "dev.yonder.objects.marshal",
            "dev.yonder.objects.tables",
            "dev.yonder.objects.convert",
            "dev.yonder.objects.refs",
            "dev.yonder.objects.model",
            "dev.yonder.objects.immutable",
            "dev.yonder.objects.thrown",
            "dev.yonder.objects.subclass",
            "dev.yonder.objects.extension",
            "dev.yonder.objects.blank",
            "dev.yonder.objects.jdk",
            "dev.yonder.objects.values",
            "dev.yonder.objects.changes",
            "dev.yonder.objects.kotlin",
            "dev.yonder.objects.types",
            "dev.yonder.observe..",
            "dev.yonder.dispatch..",
            "dev.yonder.link",
            "dev.yonder.link.calls",
            "dev.yonder.link.io",
            "dev.yonder.transport..",
            "dev.yonder.protocol..",
            "dev.yonder.concurrent..",
            "dev.yonder.api..",
            "dev.yonder.agent",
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
                        "com.sun.management..",
                        "tools.jackson.core..",
                        "org.objectweb.asm..",
                        "yonder.shaded..",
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

    @Test
    void noPackageHasMoreThanThirtyClasses() {
        Map<String, Long> sizes = dependencies().keySet().stream()
                .collect(Collectors.groupingBy(JavaClass::getPackageName, Collectors.counting()));

        assertThat(sizes)
                .isNotEmpty()
                .allSatisfy((name, size) -> assertThat(size).as(name).isLessThanOrEqualTo(30));
    }

    @Test
    void noCircleHasMoreThanTwelveClasses() {
        Map<JavaClass, Set<JavaClass>> direct = dependencies();
        Map<JavaClass, Set<JavaClass>> reach = new HashMap<>();
        direct.keySet().forEach(start -> reach.put(start, reachableFrom(start, direct)));

        assertThat(reach)
                .isNotEmpty()
                .allSatisfy((start, reached) -> assertThat(reached)
                        .filteredOn(other -> reach.get(other).contains(start))
                        .map(JavaClass::getSimpleName)
                        .hasSizeLessThanOrEqualTo(12));
    }

    /** Between our own top-level classes, for which their nested ones count. The gRPC peer's are generated. */
    private static Map<JavaClass, Set<JavaClass>> dependencies() {
        Map<JavaClass, Set<JavaClass>> direct = new HashMap<>();
        for (JavaClass type : LIBRARY) {
            if (!type.getSimpleName().equals("package-info")
                    && !type.getPackageName().endsWith(".proto")) {
                Set<JavaClass> used = direct.computeIfAbsent(outermost(type), first -> new HashSet<>());
                type.getDirectDependenciesFromSelf()
                        .forEach(use -> used.add(outermost(use.getTargetClass().getBaseComponentType())));
            }
        }
        direct.values().forEach(used -> used.retainAll(direct.keySet()));
        return direct;
    }

    private static JavaClass outermost(JavaClass type) {
        return type.getEnclosingClass().map(LayersTest::outermost).orElse(type);
    }

    private static Set<JavaClass> reachableFrom(JavaClass start, Map<JavaClass, Set<JavaClass>> direct) {
        Set<JavaClass> reached = new HashSet<>();
        for (Queue<JavaClass> open = new ArrayDeque<>(List.of(start)); !open.isEmpty(); ) {
            direct.get(open.remove()).stream().filter(reached::add).forEach(open::add);
        }
        return reached;
    }
}
