package dev.yonder.objects.blank;

import dev.yonder.agent.Agent;
import dev.yonder.api.RefusedException;
import dev.yonder.objects.types.Access;
import dev.yonder.objects.types.Classes;
import dev.yonder.objects.types.Members;
import java.lang.reflect.Field;
import java.lang.reflect.InvocationHandler;
import java.lang.reflect.Member;
import java.lang.reflect.Method;
import java.lang.reflect.Modifier;
import java.util.Arrays;
import java.util.Map;
import java.util.Objects;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.BiFunction;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;
import org.objectweb.asm.Type;

/** Takes what the agent has caught on a proxy of one class to that proxy's handler. {@link Agent} describes the sites. */
final class Forwarder implements BiFunction<String, @Nullable Object[], @Nullable Object> {
    private static final String FINALIZE = ".finalize()V";

    private final Class<?> type;
    private final Function<Object, @Nullable InvocationHandler> handlers;
    private final Map<String, Member> members = new ConcurrentHashMap<>();

    Forwarder(Class<?> type, Function<Object, @Nullable InvocationHandler> handlers) {
        this.type = type;
        this.handlers = handlers;
    }

    @Override
    public @Nullable Object apply(String site, @Nullable Object[] operands) {
        if (site.endsWith(FINALIZE)) {
            return null; // The proxy has died, and not its original.
        }
        Member member = members.get(site);
        if (member == null) {
            member = resolve(site);
            members.put(site, member);
        }
        Object proxy = Objects.requireNonNull(operands[0]);
        InvocationHandler handler = Objects.requireNonNull(handlers.apply(proxy));
        try {
            if (member instanceof Method method) {
                return handler.invoke(
                        proxy, method, operands.length == 1 ? null : Arrays.copyOfRange(operands, 1, operands.length));
            }
            if (operands.length == 1) {
                return ((FieldHandler) handler).read((Field) member);
            }
            ((FieldHandler) handler).write((Field) member, operands[1]);
            return null;
        } catch (Throwable thrown) {
            throw Forwarder.<RuntimeException>rethrow(thrown);
        }
    }

    @SuppressWarnings("unchecked") // A proxy throws what its original does, declared or not.
    static <T extends Throwable> RuntimeException rethrow(Throwable thrown) throws T {
        throw (T) thrown;
    }

    private Member resolve(String site) {
        String subject = site.substring(site.indexOf(' ') + 1);
        if (site.startsWith(Agent.REFUSE)) {
            throw new RefusedException("The fields of this " + type.getName() + " are in another process, where "
                    + subject + " cannot reach them. Run that code there, or copy the object with Yonder.snapshot.");
        }
        int dot = subject.indexOf('.');
        String ownerName = subject.substring(0, dot).replace('/', '.');
        Class<?> owner = Classes.supertypes(type).stream()
                .filter(supertype -> supertype.getName().equals(ownerName))
                .findFirst()
                .orElseThrow();
        String name = subject.substring(dot + 1);
        Member member = site.startsWith(Agent.CALL) ? method(owner, name) : field(owner, name);
        Access.requireUsable(member);
        return member;
    }

    private Method method(Class<?> owner, String signature) {
        Method method = Objects.requireNonNull(declared(owner, signature));
        boolean isVirtual = Modifier.isPublic(method.getModifiers()) || Modifier.isProtected(method.getModifiers());
        for (Class<?> c = type; isVirtual && !owner.isInterface() && c != owner; c = c.getSuperclass()) {
            if (declared(c, signature) != null) {
                throw new RefusedException("Cannot call super." + method.getName() + " on a proxy of " + type.getName()
                        + ", since its owner would run the override. Make the object that calls it there too.");
            }
        }
        return method;
    }

    private static @Nullable Method declared(Class<?> owner, String signature) {
        for (Method method : Members.declaredMethods(owner)) {
            if (signature.startsWith(method.getName())
                    && signature.equals(method.getName() + Type.getMethodDescriptor(method))) {
                return method;
            }
        }
        return null;
    }

    private static Field field(Class<?> owner, String name) {
        for (Class<?> c = owner; c != null; c = c.getSuperclass()) {
            for (Field field : Members.declaredFields(c)) {
                if (field.getName().equals(name)) {
                    return field;
                }
            }
        }
        throw new NoSuchFieldError(name);
    }
}
