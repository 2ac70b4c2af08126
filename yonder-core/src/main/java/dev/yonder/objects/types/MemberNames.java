package dev.yonder.objects.types;

import dev.yonder.api.RefusedException;
import dev.yonder.protocol.Expect;
import dev.yonder.protocol.PeerText;
import java.lang.reflect.AccessibleObject;
import java.lang.reflect.Constructor;
import java.lang.reflect.Executable;
import java.lang.reflect.Member;
import java.lang.reflect.Method;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Objects;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * Names a {@link Method}, {@link Constructor} or {@link Field} for a trusted peer, as {@code [class, name, signature
 * or null, accessible]}. Reflection gives out a new copy of one each time, so the peer's own is as good as this one.
 */
public final class MemberNames {
    private static final String CONSTRUCTOR = "<init>";

    private MemberNames() {}

    public static boolean covers(Class<?> type) {
        return Classes.isJdk(type) && AccessibleObject.class.isAssignableFrom(type);
    }

    @SuppressWarnings("deprecation") // It is the flag that has to cross, not what this caller may do.
    public static List<@Nullable Object> write(Member member) {
        return Arrays.asList(
                member.getDeclaringClass().getName(),
                nameOf(member),
                parametersOf(member),
                ((AccessibleObject) member).isAccessible());
    }

    /** {@code classes} finds a class by name, or refuses. */
    public static AccessibleObject read(List<?> parts, Function<String, Class<?>> classes) {
        Class<?> owner = classes.apply(Expect.string(parts.get(0)));
        String name = Expect.string(parts.get(1));
        List<String> parameters = parts.get(2) == null ? null : Expect.strings(parts.get(2));
        Member[] members = parameters == null
                ? owner.getDeclaredFields()
                : name.equals(CONSTRUCTOR) ? owner.getDeclaredConstructors() : owner.getDeclaredMethods();
        for (Member member : members) {
            if (nameOf(member).equals(name) && Objects.equals(parametersOf(member), parameters)) {
                AccessibleObject found = (AccessibleObject) member;
                if (Expect.as(Boolean.class, parts.get(3)) && !found.trySetAccessible()) {
                    throw new RefusedException(member + " was made accessible, which it cannot be for the receiver;"
                            + " start that JVM with --add-opens for " + owner.getPackageName());
                }
                return found;
            }
        }
        throw new RefusedException("the receiver's " + owner.getName() + " has no member " + PeerText.printable(name)
                + " of that signature; the two are different versions");
    }

    private static String nameOf(Member member) {
        return member instanceof Constructor ? CONSTRUCTOR : member.getName();
    }

    /** A method's result comes last, since a bridge differs from its target in that alone. */
    private static @Nullable List<String> parametersOf(Member member) {
        if (!(member instanceof Executable executable)) {
            return null;
        }
        List<Class<?>> types = new ArrayList<>(List.of(executable.getParameterTypes()));
        types.add(member instanceof Method method ? method.getReturnType() : void.class);
        return types.stream().map(Class::getTypeName).toList();
    }
}
