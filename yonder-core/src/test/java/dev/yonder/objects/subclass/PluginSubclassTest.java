package dev.yonder.objects.subclass;

import static dev.yonder.objects.subclass.SubclassProxies.*;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.yonder.api.RefusedException;
import java.io.IOException;
import java.io.InputStream;
import java.lang.module.Configuration;
import java.lang.module.ModuleFinder;
import java.lang.ref.WeakReference;
import java.net.URL;
import java.net.URLClassLoader;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.IntSupplier;
import java.util.spi.ToolProvider;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Classes of other loaders and modules, none of which can see this library. */
class PluginSubclassTest {
    private static final Map<String, String> SOURCES = Map.of(
            "Meter",
            """
            public class Meter implements java.util.function.IntSupplier {
                int reading = 7;
                public int getAsInt() { return new Object() { int get() { return reading; } }.get(); }
            }""",
            "Tank",
            "public class Tank { private int level; int level() { return level; } }",
            "Gauge",
            "public class Gauge { public static int read(Tank tank) { return tank.level(); } }",
            "Safe",
            """
            public class Safe {
                private int gold;
                public class Thief { public void rob(Safe other) { other.gold = 0; } }
            }""",
            "Internal",
            "class Internal {}",
            "Marker",
            "public interface Marker {}");

    @TempDir
    static Path directory;

    private static Path jar;

    /** For Java 8, where nested classes reach private members through accessors. */
    @BeforeAll
    static void buildPlugin() throws IOException {
        String classes = directory.resolve("classes").toString();
        List<String> arguments = new ArrayList<>(List.of("--release", "8", "-Xlint:-options", "-d", classes));
        for (Map.Entry<String, String> source : SOURCES.entrySet()) {
            Path file = directory.resolve(source.getKey() + ".java");
            arguments.add(Files.writeString(file, "package plugin; " + source.getValue())
                    .toString());
        }
        run("javac", arguments.toArray(String[]::new));
        Path descriptor = Files.writeString(directory.resolve("module-info.java"), "module plugin { exports plugin; }");
        run("javac", "-d", classes, descriptor.toString());
        jar = directory.resolve("plugin.jar");
        run("jar", "-c", "-f", jar.toString(), "-C", classes, ".");
    }

    private static void run(String tool, String... arguments) {
        assertThat(ToolProvider.findFirst(tool).orElseThrow().run(System.out, System.err, arguments))
                .isZero();
    }

    private static URLClassLoader pluginLoader() throws IOException {
        return new URLClassLoader(new URL[] {jar.toUri().toURL()}, null);
    }

    private static ClassLoader moduleLoader(boolean open) {
        ModuleLayer boot = ModuleLayer.boot();
        ModuleFinder finder = ModuleFinder.of(directory.resolve("classes"));
        Configuration modules = boot.configuration().resolve(finder, ModuleFinder.of(), Set.of("plugin"));
        ModuleLayer.Controller controller = ModuleLayer.defineModulesWithOneLoader(modules, List.of(boot), null);
        Module module = controller.layer().findModule("plugin").orElseThrow();
        if (open) {
            controller.addOpens(module, "plugin", SubclassProxy.class.getModule());
        }
        return module.getClassLoader();
    }

    private static void assertMeterWorks(ClassLoader loader) throws Exception {
        Class<?> meter = loader.loadClass("plugin.Meter");
        Object shell = around(meter, meter.getConstructor().newInstance());

        assertThat(((IntSupplier) shell).getAsInt()).isEqualTo(7);
        assertThat(SubclassProxy.handlerOf(shell)).isNotNull();
    }

    private static void assertPackageIsOpen(ClassLoader loader) throws Exception {
        Class<?> tank = loader.loadClass("plugin.Tank");
        Object shell = around(tank, tank.getConstructor().newInstance());

        assertThatThrownBy(() ->
                        loader.loadClass("plugin.Gauge").getMethod("read", tank).invoke(null, shell))
                .cause()
                .isInstanceOf(RefusedException.class)
                .hasMessageContaining("Tank.level()");
        assertThat(SubclassProxy.of(loader.loadClass("plugin.Internal"), List.of())
                        .carried())
                .isEmpty();
    }

    @Test
    void worksInAnOpenModule() throws Exception {
        ClassLoader loader = moduleLoader(true);

        assertMeterWorks(loader);
        assertPackageIsOpen(loader);
    }

    @Test
    void inAClosedModuleRefusesWhatItCannotOverride() throws Exception {
        ClassLoader loader = moduleLoader(false);

        assertMeterWorks(loader);
        assertRefused(loader.loadClass("plugin.Tank"), "Gauge.read(Tank)", "Tank.level");
        assertRefused(loader.loadClass("plugin.Internal"), "not public");
    }

    @Test
    void withoutClassFilesAcceptsOnlyClassesWithoutFields() throws Exception {
        try (URLClassLoader loader = new URLClassLoader(new URL[] {jar.toUri().toURL()}, null) {
            @Override
            public URL findResource(String name) {
                return null;
            }
        }) {
            assertRefused(loader.loadClass("plugin.Meter"), "cannot be read");
            assertThat(SubclassProxy.of(loader.loadClass("plugin.Gauge"), List.of())
                            .carried())
                    .isEmpty();
        }
    }

    @Test
    void aPluginsLoaderIsCollectedAfterUse() throws Exception {
        WeakReference<ClassLoader> loader = useAPlugin();
        for (int attempt = 0; attempt < 100 && !loader.refersTo(null); attempt++) {
            System.gc();
        }

        assertThat(loader.get()).isNull();
    }

    private static WeakReference<ClassLoader> useAPlugin() throws Exception {
        try (URLClassLoader loader = pluginLoader()) {
            assertMeterWorks(loader);
            assertPackageIsOpen(loader);
            assertRefused(loader.loadClass("plugin.Safe"), "Safe$Thief.rob(Safe)", "Safe.gold");
            Class<?> marker = loader.loadClass("plugin.Marker");
            assertThat(marker.isInstance(around(InputStream.class, InputStream.nullInputStream(), marker)))
                    .isTrue();
            return new WeakReference<>(loader);
        }
    }
}
