package dev.yonder.objects.jdk;

import dev.yonder.protocol.Expect;
import java.net.PasswordAuthentication;
import java.security.SecureRandom;
import java.text.DateFormat;
import java.text.FieldPosition;
import java.text.Format;
import java.text.MessageFormat;
import java.text.NumberFormat;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.logging.Level;
import javax.xml.namespace.QName;
import org.jspecify.annotations.Nullable;

/** The forms whose header says all, or nearly all, about the object. */
final class ConstantForms {
    private ConstantForms() {}

    static @Nullable List<?> headerOf(Object object) {
        String name = object.getClass().getName();
        return switch (name) {
            case "javax.xml.namespace.QName" -> Xml.headerOf(object);
            case "java.util.logging.Level" -> List.of(name, object.toString());
            case "java.net.PasswordAuthentication" ->
                Arrays.asList(name, ((PasswordAuthentication) object).getUserName());
            case "java.security.SecureRandom" -> headerOf((SecureRandom) object);
            default -> List.of(name);
        };
    }

    /** The JDK's formats share one position of a class of its own, whose indexes nobody reads. */
    static @Nullable List<?> headerOf(FieldPosition position) {
        Format.Field attribute = position.getFieldAttribute();
        String name = attribute == null ? null : attribute.toString();
        return attribute != null && !attribute.equals(Attributes.BY_NAME.get(name))
                ? null
                : Arrays.asList(
                        FieldPosition.class.getName(),
                        position.getField(),
                        name,
                        position.getClass() == FieldPosition.class);
    }

    static @Nullable StateForm open(String name, List<?> header) {
        return switch (name) {
            case "javax.xml.namespace.QName" -> Xml.open(Expect.strings(Expect.list(header, 4)));
            case "java.util.logging.Level" -> Logging.open(Expect.string(header.get(1)));
            case "java.net.PasswordAuthentication" ->
                login(header.get(1) == null ? null : Expect.string(header.get(1)));
            case "java.security.SecureRandom" -> StateForm.fixed(SecureRandom.class, SecureRandom::new);
            case "java.text.FieldPosition" -> fieldPosition(Expect.list(header, 4));
            default -> null;
        };
    }

    /** Nothing tells one instance of the default generator from another, since no seed makes it repeat itself. */
    private static @Nullable List<?> headerOf(SecureRandom random) {
        SecureRandom usual = new SecureRandom();
        boolean isUsual = random.getProvider().equals(usual.getProvider())
                && random.toString().equals(usual.toString())
                && !random.getAlgorithm().equals("SHA1PRNG");
        return isUsual ? List.of(SecureRandom.class.getName()) : null;
    }

    /** Its password can be wiped. */
    private static StateForm login(@Nullable String user) {
        return StateForm.of(
                PasswordAuthentication.class,
                char[].class,
                password -> new PasswordAuthentication(user, password),
                login -> login.getPassword().clone(),
                (login, before, after) -> {
                    System.arraycopy(after, 0, login.getPassword(), 0, before.length);
                    return true;
                });
    }

    private static StateForm fieldPosition(List<?> header) {
        Format.Field attribute = Attributes.BY_NAME.get(header.get(2));
        int field = Expect.as(Number.class, header.get(1)).intValue();
        if (!Expect.as(Boolean.class, header.get(3))) {
            return StateForm.fixed(FieldPosition.class, () -> new FieldPosition(attribute, field));
        }
        return StateForm.of(
                FieldPosition.class,
                int[].class,
                () -> new FieldPosition(attribute, field),
                position -> new int[] {position.getBeginIndex(), position.getEndIndex()},
                (position, state) -> {
                    position.setBeginIndex(state[0]);
                    position.setEndIndex(state[1]);
                });
    }

    private static final class Attributes {
        static final Map<@Nullable String, Format.Field> BY_NAME = new HashMap<>();

        static {
            for (Class<?> type : List.of(DateFormat.Field.class, NumberFormat.Field.class, MessageFormat.Field.class)) {
                for (var constant : type.getDeclaredFields()) {
                    if (constant.getType() == type) {
                        try {
                            BY_NAME.put(constant.get(null).toString(), (Format.Field) constant.get(null));
                        } catch (IllegalAccessException e) {
                            throw new LinkageError(constant + " is not public", e);
                        }
                    }
                }
            }
        }

        private Attributes() {}
    }

    /** A class of its own, since a runtime may lack the module. */
    private static final class Xml {
        private Xml() {}

        static List<?> headerOf(Object object) {
            QName name = (QName) object;
            return List.of(QName.class.getName(), name.getNamespaceURI(), name.getLocalPart(), name.getPrefix());
        }

        static StateForm open(List<String> header) {
            return StateForm.fixed(QName.class, () -> new QName(header.get(1), header.get(2), header.get(3)));
        }
    }

    private static final class Logging {
        private Logging() {}

        /** Only a level that exists is taken: a number would add one to a table that is never cleared. */
        static @Nullable StateForm open(String name) {
            return name.matches("[A-Za-z_]+") ? StateForm.fixed(Level.class, () -> Level.parse(name)) : null;
        }
    }
}
