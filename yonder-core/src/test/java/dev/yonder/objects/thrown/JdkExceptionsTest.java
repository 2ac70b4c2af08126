package dev.yonder.objects.thrown;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.catchThrowable;

import dev.yonder.api.RefusedException;
import java.io.IOException;
import java.io.InterruptedIOException;
import java.io.InvalidClassException;
import java.io.UncheckedIOException;
import java.lang.reflect.Field;
import java.lang.reflect.InvocationTargetException;
import java.lang.reflect.Method;
import java.lang.reflect.UndeclaredThrowableException;
import java.net.SocketTimeoutException;
import java.net.URISyntaxException;
import java.nio.charset.MalformedInputException;
import java.nio.charset.UnsupportedCharsetException;
import java.nio.file.AccessDeniedException;
import java.nio.file.DirectoryNotEmptyException;
import java.nio.file.FileSystemException;
import java.nio.file.InvalidPathException;
import java.nio.file.NoSuchFileException;
import java.rmi.RemoteException;
import java.sql.BatchUpdateException;
import java.sql.DataTruncation;
import java.sql.SQLException;
import java.sql.SQLTimeoutException;
import java.sql.SQLWarning;
import java.text.ParseException;
import java.time.format.DateTimeParseException;
import java.util.Arrays;
import java.util.FormatFlagsConversionMismatchException;
import java.util.IllegalFormatConversionException;
import java.util.Map;
import java.util.MissingFormatArgumentException;
import java.util.MissingResourceException;
import java.util.TreeMap;
import java.util.concurrent.CompletionException;
import java.util.concurrent.TimeUnit;
import java.util.regex.PatternSyntaxException;
import java.util.stream.Stream;
import javax.naming.NamingException;
import javax.script.ScriptException;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;
import org.xml.sax.SAXParseException;

class JdkExceptionsTest {
    static Stream<Throwable> exceptions() {
        IOException cause = new IOException("disk");
        SQLException chained = new SQLException("first", "23505", 7, cause);
        chained.setNextException(new SQLWarning("second", "01000"));
        InterruptedIOException interrupted = new SocketTimeoutException("slow");
        interrupted.bytesTransferred = 12;
        NamingException naming = new NamingException("name");
        naming.setRootCause(cause);
        return Stream.of(
                chained,
                interrupted,
                naming,
                new SQLException(),
                new SQLTimeoutException("late", null, 3),
                new BatchUpdateException("batch", "42", 1, new int[] {1, -3}),
                new BatchUpdateException("batch", "42", 1, new long[] {1L << 40}, cause),
                new DataTruncation(1, true, false, 9, 4),
                new NoSuchFileException("a"),
                new AccessDeniedException("a", "b", "c"),
                new FileSystemException(null, "b", null),
                new DirectoryNotEmptyException("d"),
                new URISyntaxException("a b", "space", 1),
                new PatternSyntaxException("open", "(", 1),
                new DateTimeParseException("bad", "x", 1, cause),
                new InvalidPathException("p", "nul"),
                new ParseException("bad", 4),
                new MissingResourceException("none", "Bundle", "key"),
                new IllegalFormatConversionException('d', String.class),
                new FormatFlagsConversionMismatchException("#", 's'),
                new MissingFormatArgumentException("s"),
                new InvocationTargetException(cause),
                new InvocationTargetException(cause, "why"),
                new UndeclaredThrowableException(cause),
                new UncheckedIOException(cause),
                new ClassNotFoundException("a.B", cause),
                new ExceptionInInitializerError(cause),
                new MalformedInputException(2),
                new UnsupportedCharsetException("x"),
                new RemoteException("far", cause),
                new InvalidClassException("a.B", "why"),
                new ScriptException("oops", "a.js", 1, 2),
                new SAXParseException("xml", "public", "system", 1, 2, cause),
                new TypeNotPresentException("a.B", cause),
                new EnumConstantNotPresentException(TimeUnit.class, "EONS"),
                new CompletionException(cause),
                new AssertionError(3),
                new StackOverflowError(),
                new NullPointerException(),
                catchThrowable(() -> System.getProperty("no such property").length()),
                new RefusedException("no", cause, true));
    }

    @ParameterizedTest
    @MethodSource("exceptions")
    void everyGetterGivesTheSame(Throwable thrown) throws Exception {
        Throwable arrived = new Peer().cross(thrown);

        assertThat(arrived).isNotSameAs(thrown).hasSameClassAs(thrown);
        assertThat(observe(arrived)).isEqualTo(observe(thrown));
    }

    private static Map<String, String> observe(Throwable thrown) throws Exception {
        Map<String, String> seen = new TreeMap<>();
        for (Method method : thrown.getClass().getMethods()) {
            if (method.getParameterCount() == 0
                    && method.getName().matches("get(?!StackTrace).*|toString|mayHaveRun")) {
                seen.put(method.getName(), Arrays.deepToString(new Object[] {method.invoke(thrown)}));
            }
        }
        for (Field field : thrown.getClass().getFields()) {
            seen.put(field.getName(), String.valueOf(field.get(thrown)));
        }
        return seen;
    }
}
