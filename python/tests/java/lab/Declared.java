package lab;

import java.io.File;
import java.io.Serializable;
import java.lang.reflect.Proxy;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.nio.ByteBuffer;
import java.nio.file.Path;
import java.sql.Time;
import java.sql.Timestamp;
import java.time.DayOfWeek;
import java.time.Duration;
import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.LocalTime;
import java.time.ZonedDateTime;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collection;
import java.util.Date;
import java.util.Deque;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Properties;
import java.util.Set;
import java.util.TreeMap;
import java.util.UUID;

/** A method for each of many declared types, which returns its argument. */
@SuppressWarnings("NonApiType") // Libraries declare these too.
public interface Declared {
    static Declared create() {
        String[] seen = {""};
        return (Declared) Proxy.newProxyInstance(
                Declared.class.getClassLoader(), new Class<?>[] {Declared.class}, (proxy, method, arguments) -> {
                    if (arguments == null) {
                        return method.getName().equals("hashCode") ? (Object) 0 : seen[0];
                    }
                    seen[0] = show(arguments[0]);
                    return arguments[0];
                });
    }

    private static String show(Object value) {
        if (value instanceof ByteBuffer buffer) {
            byte[] bytes = new byte[buffer.remaining()];
            buffer.duplicate().get(bytes);
            return show(bytes);
        }
        if (value instanceof Collection<?> items) {
            return items.stream().map(Declared::show).toList().toString();
        }
        String text = Arrays.deepToString(new Object[] {value instanceof Map<?, ?> map ? new TreeMap<>(map) : value});
        return text.substring(1, text.length() - 1);
    }

    /** The last argument, as text. */
    String seen();

    boolean asBoolean(boolean value);

    byte asByte(byte value);

    char asChar(char value);

    short asShort(short value);

    int asInt(int value);

    long asLong(long value);

    float asFloat(float value);

    double asDouble(double value);

    Boolean asBoxedBoolean(Boolean value);

    Byte asBoxedByte(Byte value);

    Character asBoxedCharacter(Character value);

    Short asBoxedShort(Short value);

    Integer asBoxedInteger(Integer value);

    Long asBoxedLong(Long value);

    Float asBoxedFloat(Float value);

    Double asBoxedDouble(Double value);

    Number asNumber(Number value);

    BigInteger asBigInteger(BigInteger value);

    BigDecimal asBigDecimal(BigDecimal value);

    String asString(String value);

    CharSequence asCharSequence(CharSequence value);

    Object asObject(Object value);

    Comparable<?> asComparable(Comparable<?> value);

    Serializable asSerializable(Serializable value);

    Class<?> asClass(Class<?> value);

    DayOfWeek asDayOfWeek(DayOfWeek value);

    boolean[] asBooleanArray(boolean[] value);

    byte[] asByteArray(byte[] value);

    char[] asCharArray(char[] value);

    short[] asShortArray(short[] value);

    int[] asIntArray(int[] value);

    long[] asLongArray(long[] value);

    float[] asFloatArray(float[] value);

    double[] asDoubleArray(double[] value);

    Integer[] asBoxedIntegerArray(Integer[] value);

    Double[] asBoxedDoubleArray(Double[] value);

    String[] asStringArray(String[] value);

    Object[] asObjectArray(Object[] value);

    int[][] asIntMatrix(int[][] value);

    float[][] asFloatMatrix(float[][] value);

    double[][] asDoubleMatrix(double[][] value);

    String[][] asStringMatrix(String[][] value);

    ByteBuffer asByteBuffer(ByteBuffer value);

    Iterable<?> asIterable(Iterable<?> value);

    Collection<?> asCollection(Collection<?> value);

    List<?> asList(List<?> value);

    List<Integer> asListOfInteger(List<Integer> value);

    List<Double> asListOfDouble(List<Double> value);

    List<String> asListOfString(List<String> value);

    ArrayList<?> asArrayList(ArrayList<?> value);

    Set<?> asSet(Set<?> value);

    HashSet<?> asHashSet(HashSet<?> value);

    Deque<?> asDeque(Deque<?> value);

    Map<?, ?> asMap(Map<?, ?> value);

    HashMap<?, ?> asHashMap(HashMap<?, ?> value);

    TreeMap<?, ?> asTreeMap(TreeMap<?, ?> value);

    Properties asProperties(Properties value);

    Instant asInstant(Instant value);

    LocalDate asLocalDate(LocalDate value);

    LocalTime asLocalTime(LocalTime value);

    LocalDateTime asLocalDateTime(LocalDateTime value);

    ZonedDateTime asZonedDateTime(ZonedDateTime value);

    Duration asDuration(Duration value);

    Date asDate(Date value);

    java.sql.Date asSqlDate(java.sql.Date value);

    Time asTime(Time value);

    Timestamp asTimestamp(Timestamp value);

    Path asPath(Path value);

    File asFile(File value);

    UUID asUUID(UUID value);
}
