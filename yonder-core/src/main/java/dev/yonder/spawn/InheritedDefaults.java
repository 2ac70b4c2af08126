package dev.yonder.spawn;

import dev.yonder.api.SpawnException;
import java.nio.charset.Charset;
import java.time.ZoneOffset;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.TimeZone;

/** The system properties that give a child this JVM's present locale, time zone and encoding. */
public final class InheritedDefaults {
    private static final List<String> COPIED = List.of(
            "stdout.encoding",
            "stderr.encoding",
            "sun.stdout.encoding",
            "sun.stderr.encoding",
            "java.locale.providers");

    private InheritedDefaults() {}

    /** Leaves out what the user has chosen for the child, through these environment variables or JVM flags. */
    public static Map<String, String> properties(Set<String> variables, List<String> flags) {
        Map<String, String> properties = new LinkedHashMap<>();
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
