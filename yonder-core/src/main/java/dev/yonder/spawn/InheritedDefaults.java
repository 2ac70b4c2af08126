package dev.yonder.spawn;

import dev.yonder.api.SpawnException;
import java.lang.management.ManagementFactory;
import java.nio.charset.Charset;
import java.time.ZoneOffset;
import java.util.ArrayList;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.TimeZone;

/** What makes code behave in a child as it does in this JVM: assertions, system properties, locale, time zone and encoding. */
public final class InheritedDefaults {
    private static final List<String> COPIED = List.of(
            "stdout.encoding",
            "stderr.encoding",
            "sun.stdout.encoding",
            "sun.stderr.encoding",
            "java.locale.providers");

    /** The properties that describe one process, start something in it, or have a rule of their own below. */
    private static final List<String> OWN = List.of(
            "java.class.path",
            "java.home",
            "java.security.manager",
            "java.system.class.loader",
            "jdk.module.",
            "com.sun.management.",
            "sun.java.",
            "loader.",
            "yonder.worker.",
            "user.dir",
            "user.language",
            "user.script",
            "user.country",
            "user.region",
            "user.variant",
            "user.extensions",
            "user.timezone");

    private static final List<String> ASSERTIONS = List.of(
            "-ea",
            "-da",
            "-esa",
            "-dsa",
            "-enableassertions",
            "-disableassertions",
            "-enablesystemassertions",
            "-disablesystemassertions");

    private InheritedDefaults() {}

    /** This JVM's flags for assertions, followed by {@code chosen}, which therefore override them. */
    public static List<String> flags(List<String> chosen) {
        List<String> flags = new ArrayList<>();
        for (String flag : ownFlags()) {
            if (ASSERTIONS.contains(flag.split(":", 2)[0])) {
                flags.add(flag);
            }
        }
        flags.addAll(chosen);
        return List.copyOf(flags);
    }

    /** Leaves out what the user has chosen for the child, through these environment variables or JVM flags. */
    public static Map<String, String> properties(Set<String> variables, List<String> flags) {
        Map<String, String> properties = new LinkedHashMap<>();
        for (String flag : ownFlags()) {
            String name = flag.startsWith("-D") ? flag.substring(2).split("=", 2)[0] : "";
            String value = name.isEmpty() || isOwn(name) ? null : System.getProperty(name);
            if (value != null) {
                properties.put(name, value);
            }
        }
        if (Collections.disjoint(variables, List.of("LANG", "LC_ALL")) && !sets(flags, "-Duser.language=")) {
            Locale base = Locale.getDefault();
            putLocale(properties, base, "");
            if (!Locale.getDefault(Locale.Category.DISPLAY).equals(base)) {
                putLocale(properties, Locale.getDefault(Locale.Category.DISPLAY), ".display");
            }
            if (!Locale.getDefault(Locale.Category.FORMAT).equals(base)) {
                putLocale(properties, Locale.getDefault(Locale.Category.FORMAT), ".format");
            }
        }
        if (!variables.contains("TZ") && !sets(flags, "-Duser.timezone=")) {
            properties.put("user.timezone", idOf(TimeZone.getDefault()));
        }
        properties.put("file.encoding", Charset.defaultCharset().name());
        for (String name : COPIED) {
            String value = System.getProperty(name);
            if (value != null) {
                properties.put(name, value);
            }
        }
        return properties;
    }

    private static List<String> ownFlags() {
        return ManagementFactory.getRuntimeMXBean().getInputArguments();
    }

    private static boolean isOwn(String property) {
        for (String prefix : OWN) {
            if (property.startsWith(prefix)) {
                return true;
            }
        }
        return false;
    }

    private static boolean sets(List<String> flags, String prefix) {
        for (String flag : flags) {
            if (flag.startsWith(prefix)) {
                return true;
            }
        }
        return false;
    }

    private static void putLocale(Map<String, String> properties, Locale locale, String category) {
        properties.put("user.language" + category, locale.getLanguage());
        properties.put("user.script" + category, locale.getScript());
        properties.put("user.country" + category, locale.getCountry());
        properties.put("user.variant" + category, locale.getVariant());
        StringBuilder extensions = new StringBuilder();
        for (char key : locale.getExtensionKeys()) {
            extensions.append(extensions.isEmpty() ? "" : "-").append(key).append('-');
            extensions.append(locale.getExtension(key));
        }
        properties.put("user.extensions" + category, extensions.toString());
    }

    /** A JVM that is given an id that it does not know silently takes GMT. */
    private static String idOf(TimeZone zone) {
        if (TimeZone.getTimeZone(zone.getID()).hasSameRules(zone)) {
            return zone.getID();
        }
        if (zone.useDaylightTime()) {
            throw new SpawnException(
                    "Cannot spawn a worker: the default time zone, " + zone.getID() + ", has rules of its own, which a"
                            + " new JVM cannot be given; choose one with jvmFlags(\"-Duser.timezone=...\")",
                    null);
        }
        return "GMT" + ZoneOffset.ofTotalSeconds(zone.getRawOffset() / 1000);
    }
}
