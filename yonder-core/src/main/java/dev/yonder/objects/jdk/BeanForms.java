package dev.yonder.objects.jdk;

import dev.yonder.protocol.Expect;
import java.lang.reflect.InvocationTargetException;
import java.lang.reflect.Method;
import java.sql.DriverPropertyInfo;
import java.text.DateFormatSymbols;
import java.text.DecimalFormat;
import java.text.DecimalFormatSymbols;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Objects;
import java.util.function.BiConsumer;
import java.util.function.Function;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The forms of classes whose state is a list of properties, each of them a value. */
final class BeanForms {
    private static final int MOST_DIGITS = 100;
    private static final List<Property<DecimalFormatSymbols>> SYMBOLS = properties(
            DecimalFormatSymbols.class,
            "ZeroDigit GroupingSeparator DecimalSeparator PerMill Percent Digit PatternSeparator Infinity NaN MinusSign"
                    + " Currency InternationalCurrencySymbol CurrencySymbol MonetaryDecimalSeparator"
                    + " MonetaryGroupingSeparator ExponentSeparator");
    private static final List<Property<DecimalFormat>> FORMAT = decimalFormat();

    private record Property<T>(Function<T, @Nullable Object> getter, BiConsumer<T, @Nullable Object> setter) {}

    private BeanForms() {}

    /**
     * The symbols of a format belong to a locale that they do not tell, and which {@code equals} compares. The header has
     * the first locale that gives an equal copy. Returns null if none does.
     */
    static @Nullable List<?> headerOfNumbers(Object object) {
        String name = object.getClass().getName();
        Stream<Locale> likely = Stream.of(Locale.getDefault(Locale.Category.FORMAT), Locale.ROOT, Locale.US);
        Object symbols = object instanceof DecimalFormat format ? format.getDecimalFormatSymbols() : object;
        return Stream.concat(likely, Stream.of(Locale.getAvailableLocales()))
                .map(locale -> List.of(name, locale.toLanguageTag()))
                .filter(header -> givesEqualCopy(header, symbols))
                .findFirst()
                .filter(header -> givesEqualCopy(header, object))
                .orElse(null);
    }

    private static boolean givesEqualCopy(List<?> header, Object object) {
        StateForm form = Objects.requireNonNull(open(object.getClass().getName(), header));
        return object.equals(form.create(form.read(object)));
    }

    static @Nullable StateForm open(String name, List<?> header) {
        return switch (name) {
            case "java.text.DecimalFormatSymbols" -> of(DecimalFormatSymbols.class, () -> symbols(header), SYMBOLS);
            case "java.text.DecimalFormat" ->
                of(DecimalFormat.class, () -> new DecimalFormat("#", symbols(header)), FORMAT);
            case "java.text.DateFormatSymbols" ->
                of(
                        DateFormatSymbols.class,
                        DateFormatSymbols::new,
                        properties(
                                DateFormatSymbols.class,
                                "Eras Months ShortMonths Weekdays ShortWeekdays AmPmStrings ZoneStrings LocalPatternChars"));
            case "java.sql.DriverPropertyInfo" -> Sql.form();
            default -> null;
        };
    }

    private static DecimalFormatSymbols symbols(List<?> header) {
        return new DecimalFormatSymbols(Locale.forLanguageTag(Expect.string(header.get(1))));
    }

    /** The pattern says most, and what follows it mends the rest. */
    private static List<Property<DecimalFormat>> decimalFormat() {
        List<Property<DecimalFormat>> all = new ArrayList<>();
        for (Property<DecimalFormatSymbols> symbol : SYMBOLS) {
            all.add(new Property<>(format -> symbol.getter.apply(format.getDecimalFormatSymbols()), (format, value) -> {
                DecimalFormatSymbols symbols = format.getDecimalFormatSymbols();
                symbol.setter.accept(symbols, value);
                format.setDecimalFormatSymbols(symbols);
            }));
        }
        all.add(new Property<>(BeanForms::patternOf, (format, value) -> format.applyPattern(Expect.string(value))));
        all.addAll(properties(
                DecimalFormat.class,
                "PositivePrefix PositiveSuffix NegativePrefix NegativeSuffix Multiplier GroupingSize GroupingUsed"
                        + " DecimalSeparatorAlwaysShown ParseBigDecimal ParseIntegerOnly RoundingMode"
                        + " MaximumIntegerDigits MinimumIntegerDigits MaximumFractionDigits MinimumFractionDigits"));
        return all;
    }

    /** A pattern has a character for each digit, and a format may allow any number of those. */
    private static String patternOf(DecimalFormat format) {
        DecimalFormat modest = (DecimalFormat) format.clone();
        modest.setMaximumIntegerDigits(Math.min(format.getMaximumIntegerDigits(), MOST_DIGITS));
        modest.setMaximumFractionDigits(Math.min(format.getMaximumFractionDigits(), MOST_DIGITS));
        return modest.toPattern();
    }

    private static <T> StateForm of(Class<T> type, Supplier<T> blank, List<Property<T>> properties) {
        return StateForm.of(
                        type,
                        Object[].class,
                        blank,
                        bean -> properties.stream()
                                .map(property -> property.getter.apply(bean))
                                .toArray(),
                        (bean, state) -> {
                            // A setter may do more than its getter shows, so none is called needlessly.
                            for (int i = 0; i < properties.size(); i++) {
                                if (!Objects.deepEquals(properties.get(i).getter.apply(bean), state[i])) {
                                    properties.get(i).setter.accept(bean, state[i]);
                                }
                            }
                        })
                .ofValues();
    }

    private static <T> List<Property<T>> properties(Class<T> type, String names) {
        return Stream.of(names.split(" "))
                .map(name -> {
                    Method getter = method(type, "(get|is)" + name);
                    Method setter = method(type, "set" + name);
                    return new Property<T>(bean -> call(getter, bean), (bean, value) -> call(setter, bean, value));
                })
                .toList();
    }

    private static Method method(Class<?> type, String pattern) {
        return Stream.of(type.getMethods())
                .filter(method -> method.getName().matches(pattern))
                .findFirst()
                .orElseThrow();
    }

    private static @Nullable Object call(Method method, Object bean, @Nullable Object... arguments) {
        try {
            return method.invoke(bean, arguments);
        } catch (InvocationTargetException | IllegalAccessException e) {
            throw new IllegalArgumentException(method + " failed", e);
        }
    }

    /** A class of its own, since a runtime may lack the module. */
    private static final class Sql {
        private Sql() {}

        @SuppressWarnings("NullAway") // Any of the fields may be null.
        static StateForm form() {
            return of(
                    DriverPropertyInfo.class,
                    () -> new DriverPropertyInfo(null, null),
                    List.of(
                            new Property<>(info -> info.name, (info, value) -> info.name = (String) value),
                            new Property<>(info -> info.value, (info, value) -> info.value = (String) value),
                            new Property<>(info -> info.required, (info, value) -> info.required = (Boolean) value),
                            new Property<>(
                                    info -> info.description, (info, value) -> info.description = (String) value),
                            new Property<>(
                                    info -> info.choices == null ? null : info.choices.clone(),
                                    (info, value) -> info.choices = (String[]) value)));
        }
    }
}
