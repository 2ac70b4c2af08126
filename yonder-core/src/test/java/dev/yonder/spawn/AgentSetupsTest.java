package dev.yonder.spawn;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.File;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import javax.tools.ToolProvider;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** The agent works, and prints nothing, wherever a program's classes and Yonder's are. */
class AgentSetupsTest {
    private static final String HIT = """
            package shop;

            public final class Hit implements java.io.Serializable {
                public int doc = 7;
                private String title = "first";

                public static String titleOf(Hit hit) {
                    return hit.title;
                }

                public void rename(String newTitle) {
                    title = newTitle;
                }
            }
            """;

    private static final String MAIN = """
            package shop;

            import dev.yonder.Yonder;

            public class Main {
                public static void main(String[] arguments) throws Exception {
                    try (var server = Yonder.builder().trustPeers().serve(arguments[0], Hit.class, new Hit());
                            var connection = Yonder.connect(server.address())) {
                        Hit hit = connection.root(Hit.class);
                        hit.doc++;
                        hit.rename("second");
                        System.out.println(Yonder.isProxy(hit) + " " + hit.doc + " " + Hit.titleOf(hit));
                        System.out.println(Hit.class.getMethod("rename", String.class).getParameters()[0].getName());
                        System.out.println(java.io.ObjectStreamClass.lookup(Hit.class).getSerialVersionUID());
                        System.out.println(Hit.class.getDeclaredFields().length);
                    } catch (dev.yonder.api.RefusedException e) {
                        System.out.println(e.getMessage().contains("it is final. Start this JVM with -javaagent:"));
                        System.out.println(java.io.ObjectStreamClass.lookup(Hit.class).getSerialVersionUID());
                    }
                }
            }
            """;

    /** Runs the program in the way that its first argument names. */
    private static final String LAUNCHER = """
            import java.lang.module.ModuleFinder;
            import java.net.*;
            import java.nio.file.Path;
            import java.util.*;

            public class Launcher {
                public static void main(String[] arguments) throws Exception {
                    ClassLoader loader;
                    if (arguments[0].equals("isolated")) {
                        List<URL> urls = new ArrayList<>();
                        for (String entry : arguments[1].split(java.io.File.pathSeparator)) {
                            urls.add(Path.of(entry).toUri().toURL());
                        }
                        loader = new URLClassLoader(urls.toArray(URL[]::new), ClassLoader.getPlatformClassLoader());
                    } else {
                        ModuleLayer boot = ModuleLayer.boot();
                        var modules = boot.configuration()
                                .resolve(ModuleFinder.of(Path.of(arguments[1])), ModuleFinder.of(), Set.of("shop"));
                        var layer = ModuleLayer.defineModulesWithOneLoader(
                                modules, List.of(boot), ClassLoader.getSystemClassLoader());
                        layer.addReads(layer.layer().findModule("shop").get(), Launcher.class.getModule());
                        loader = layer.layer().findLoader("shop");
                    }
                    Thread.currentThread().setContextClassLoader(loader);
                    loader.loadClass("shop.Main")
                            .getMethod("main", String[].class)
                            .invoke(null, (Object) new String[] {arguments[2]});
                }
            }
            """;

    private static final String YONDER = ClassPaths.withYonder(List.of());

    @TempDir
    static Path temp;

    private static Path shop;
    private static String agent;
    private static List<String> expected;

    @BeforeAll
    static void compileAndRunWithoutTheAgent() throws Exception {
        shop = temp.resolve("shop");
        compile(shop, source("Hit", HIT), source("Main", MAIN));
        compile(shop, source("module-info", "open module shop {}"));
        compile(temp.resolve("launcher"), source("Launcher", LAUNCHER));
        AgentJar.write(temp.resolve("agent.jar"), /* withClasses= */ false);
        agent = "-javaagent:" + temp.resolve("agent.jar");

        List<String> without = run("-cp", YONDER + File.pathSeparator + shop, "shop.Main");
        assertThat(without).hasSize(2).startsWith("true");
        expected = List.of("true 8 second", "newTitle", without.get(1), "2");
    }

    @Test
    void givenTwice() throws Exception {
        assertThat(run(agent, agent, "-cp", YONDER + File.pathSeparator + shop, "shop.Main"))
                .isEqualTo(expected);
    }

    @Test
    void underALoaderThatHasItsOwnYonderAndDoesNotSeeTheAgent() throws Exception {
        assertThat(launch("isolated", YONDER + File.pathSeparator + shop)).isEqualTo(expected);
    }

    @Test
    void inANamedModule() throws Exception {
        assertThat(launch("module", shop.toString())).isEqualTo(expected);
    }

    private static List<String> launch(String how, String where) throws Exception {
        return run(agent, "-cp", YONDER + File.pathSeparator + temp.resolve("launcher"), "Launcher", how, where);
    }

    private static List<String> run(String... arguments) throws Exception {
        List<String> command = new ArrayList<>();
        command.add(Path.of(System.getProperty("java.home"), "bin", "java").toString());
        command.add("-XX:TieredStopAtLevel=1");
        command.addAll(List.of(arguments));
        command.add("unix://" + temp.resolve("socket"));
        Process process = new ProcessBuilder(command).redirectErrorStream(true).start();
        List<String> lines = process.inputReader().lines().toList();
        assertThat(process.waitFor()).as("%s", lines).isZero();
        return lines;
    }

    private static String source(String name, String text) throws Exception {
        return Files.writeString(temp.resolve(name + ".java"), text).toString();
    }

    private static void compile(Path output, String... sources) {
        List<String> arguments =
                new ArrayList<>(List.of("-proc:none", "-parameters", "-cp", YONDER, "-d", output.toString()));
        arguments.addAll(List.of(sources));
        assertThat(ToolProvider.getSystemJavaCompiler().run(null, null, null, arguments.toArray(String[]::new)))
                .isZero();
    }
}
