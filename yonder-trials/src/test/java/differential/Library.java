package differential;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.URISyntaxException;
import java.nio.file.Path;
import java.util.List;
import java.util.jar.JarEntry;
import java.util.jar.JarFile;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/**
 * The classes that programs are made from. They are chosen to compute and nothing else: none of them opens a file or a
 * connection, starts a process, or sets something for the whole JVM. {@link Api} filters their members once more.
 */
enum Library {
    JSOUP("org.jsoup.Jsoup", "org.jsoup.(Jsoup|(nodes|select|parser|safety).\\w+)"),
    GSON("com.google.gson.Gson", "com.google.gson.(stream.)?\\w+"),
    GUAVA(
            "com.google.common.collect.Range",
            "com.google.common.(base|collect|graph|hash|math|primitives).(?!Finalizable|Stopwatch|Ticker|Standard)\\w+"),
    JACKSON(
            "com.fasterxml.jackson.databind.JsonNode",
            "com.fasterxml.jackson.databind.(JsonNode|ObjectMapper|node.\\w+)"),
    MATH(
            "org.apache.commons.math3.complex.Complex",
            "org.apache.commons.math3.(complex|fraction|linear|analysis.polynomials|geometry.euclidean.\\w+"
                    + "|stat.descriptive(.\\w+)?|stat.regression).\\w+"),
    JGRAPHT("org.jgrapht.Graph", "org.jgrapht.(graph.|traverse.|alg.(connectivity|shortestpath|util).)?\\w+"),
    JODA("org.joda.time.DateTime", "org.joda.time.(format.)?(?!DateTimeUtils|JodaTimePermission)\\w+"),
    LUCENE(
            "org.apache.lucene.util.BytesRef",
            "org.apache.lucene.(util.(\\w*(Ref|Refs|Builder|BitSet|Hash|Heap|Bits)|automaton.\\w+)|index.Term"
                    + "|search.(\\w*(Query|Clause)|Sort|SortField|ScoreDoc|TopDocs|TotalHits|Explanation)"
                    + "|document.(Document|\\w*(Field|Point|FieldType)))"),
    PROTOBUF(
            "com.google.protobuf.Struct",
            "com.google.protobuf.(Any|ByteString|Duration|Field|FieldMask|ListValue|Message|Option|Struct|Timestamp|Type"
                    + "|UnknownFieldSet|\\w*Value)"),
    CAFFEINE(
            "com.github.benmanes.caffeine.cache.Cache",
            "com.github.benmanes.caffeine.cache.(stats.\\w+|Cache|Caffeine|CacheLoader|LoadingCache|Policy|Weigher)"),
    JDK(null, """
            java.lang.StringBuilder java.lang.StringBuffer java.io.StringWriter java.io.StringReader \
            java.io.ByteArrayOutputStream java.io.ByteArrayInputStream java.io.BufferedReader java.io.PrintWriter \
            java.io.PrintStream java.io.DataOutputStream java.text.SimpleDateFormat java.text.DecimalFormat \
            java.text.MessageFormat java.text.ParsePosition java.awt.Point java.awt.Rectangle \
            java.awt.geom.AffineTransform java.util.ArrayDeque java.util.ArrayList java.util.BitSet \
            java.util.Collections java.util.EnumMap java.util.EnumSet java.util.GregorianCalendar java.util.HashMap \
            java.util.HashSet java.util.Hashtable java.util.LinkedHashMap java.util.LinkedHashSet java.util.LinkedList \
            java.util.PriorityQueue java.util.Properties java.util.Random java.util.Stack java.util.TreeMap \
            java.util.TreeSet java.util.Vector java.util.concurrent.ArrayBlockingQueue \
            java.util.concurrent.ConcurrentHashMap java.util.concurrent.ConcurrentLinkedDeque \
            java.util.concurrent.ConcurrentSkipListMap java.util.concurrent.ConcurrentSkipListSet \
            java.util.concurrent.CopyOnWriteArrayList java.util.concurrent.CopyOnWriteArraySet \
            java.util.concurrent.LinkedBlockingQueue java.util.concurrent.PriorityBlockingQueue \
            java.util.concurrent.atomic.AtomicInteger java.util.concurrent.atomic.AtomicLongArray \
            java.util.concurrent.atomic.AtomicReference java.util.concurrent.atomic.LongAdder""");

    private final String member;
    private final String names;

    /** {@code names} is a pattern for the classes in the jar of {@code member}; without that, it lists them. */
    Library(String member, String names) {
        this.member = member;
        this.names = names;
    }

    /** The names of its classes with their nested ones, sorted. */
    List<String> classNames() {
        if (member == null) {
            return Stream.of(names.split(" ")).sorted().toList();
        }
        Pattern chosen = Pattern.compile("(" + names + ")(\\$[A-Z]\\w*)*");
        try (JarFile jar = new JarFile(jarOf(member).toFile())) {
            return jar.stream()
                    .map(JarEntry::getName)
                    .filter(name -> name.endsWith(".class"))
                    .map(name -> name.replace(".class", "").replace('/', '.'))
                    .filter(chosen.asMatchPredicate())
                    .sorted()
                    .toList();
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    static Class<?> load(String name) {
        try {
            return Class.forName(name, false, Library.class.getClassLoader());
        } catch (ClassNotFoundException e) {
            throw new IllegalStateException(e);
        }
    }

    private static Path jarOf(String name) {
        try {
            return Path.of(load(name)
                    .getProtectionDomain()
                    .getCodeSource()
                    .getLocation()
                    .toURI());
        } catch (URISyntaxException e) {
            throw new IllegalStateException(e);
        }
    }
}
