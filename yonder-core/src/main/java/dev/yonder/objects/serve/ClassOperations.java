package dev.yonder.objects.serve;

import dev.yonder.api.RefusedException;
import dev.yonder.objects.marshal.Marshaller;
import dev.yonder.objects.marshal.Unboxer;
import dev.yonder.objects.model.ClassTarget;
import dev.yonder.objects.model.Exposure;
import dev.yonder.objects.model.LocalTypes;
import dev.yonder.objects.types.ClassPath;
import dev.yonder.objects.types.Classes;
import dev.yonder.objects.types.Gate;
import dev.yonder.objects.types.Inheritance;
import dev.yonder.objects.types.JavaType;
import dev.yonder.objects.types.KnownTypes;
import dev.yonder.objects.types.View;
import dev.yonder.protocol.Expect;
import dev.yonder.protocol.Operations;
import dev.yonder.protocol.PeerText;
import java.lang.reflect.Modifier;
import java.lang.reflect.Type;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import org.jspecify.annotations.Nullable;

/** What a trusted peer can do with a class that it names. One per connection. */
final class ClassOperations {
    private final ServingContext context;
    private final Marshaller marshaller;
    private final LocalTypes types;
    private final Map<Class<?>, View> instanceViews = new ConcurrentHashMap<>();

    private static final class ThisProcess {
        static final ClassPath CLASS_PATH = ClassPath.ofThisProcess();
    }

    ClassOperations(ServingContext context) {
        this.context = context;
        this.marshaller = context.marshaller();
        this.types = marshaller.types;
    }

    /** Returns a body that refuses an untrusted peer before it looks at the arguments. */
    ServedCall.Body ifTrusted(ServedCall.Body body) {
        return served -> {
            if (!types.options.trustsPeers()) {
                throw new RefusedException(
                        "constructors and static members are for trusted peers, and allow(...) does not"
                                + " grant them; set trustPeers() on the owner's builder, or call them from a method that it serves");
            }
            body.run(served);
        };
    }

    /** Takes {@code [name]}. The class is not initialized until one of its members is used. */
    void sendClass(ServedCall served) {
        Class<?> type = named(served);
        if (type.isEnum() && marshaller.isPeerUntyped()) {
            // Its constants are now to be compared with others, so they cross as values under an interface too.
            types.known.add(type);
        }
        served.reply(boxer -> boxer.exportClass(new ClassTarget(type)));
    }

    void noteNamesClasses(ServedCall served) {
        marshaller.notePeerNamesClasses();
        served.reply(boxer -> null);
    }

    /** Takes {@code [package, whether to list its public classes]}, which means loading them. */
    void listPackage(ServedCall served) {
        List<?> given = Expect.list(served.arguments(), 2);
        String name = Expect.string(given.get(0));
        List<String> packages = List.copyOf(ThisProcess.CLASS_PATH.packagesIn(name));
        List<String> classes = !Expect.as(Boolean.class, given.get(1))
                ? List.of()
                : ThisProcess.CLASS_PATH.classesIn(name).stream()
                        .filter(simple -> isPublic(types.known.find(ClassPath.qualify(name, simple))))
                        .toList();
        served.reply(boxer -> List.of(packages, classes));
    }

    /** Takes {@code [name, whether for a subclass]}. */
    void describeInstances(ServedCall served) {
        Class<?> type = named(served);
        if (Expect.as(Boolean.class, Expect.list(served.arguments(), 2).get(1))) {
            Inheritance inherited = new Inheritance(List.of(type));
            served.reply(boxer -> Exposure.describeMembers(inherited.operations(), inherited.fields()));
        } else {
            View view = viewOf(type);
            served.reply(boxer -> Exposure.describeMembers(view.operations(), view.fields()));
        }
    }

    /** Takes {@code [class, method, receiver, argument...]}. This is how a value that was copied has its methods. */
    void apply(ServedCall served) throws ReflectiveOperationException {
        List<?> given = Expect.list(served.arguments(), 3);
        Class<?> type = named(served);
        String name = Expect.string(given.get(1));
        List<?> nodes = given.subList(3, given.size());
        // As an argument, a value that can change, such as a Date, fails the call if it does. A collection was copied
        // because it cannot change, and as an argument it could.
        Unboxer unboxer = Gate.isCollectionInterface(type)
                ? Unboxer.ofValues(marshaller, /* byName= */ true)
                : Unboxer.ofArguments(marshaller, served.slots, /* byName= */ true);
        Object receiver = unboxer.unbox(given.get(2), JavaType.of((Type) type));
        if (receiver == null) {
            throw new RefusedException("a method cannot be called on null");
        }
        if (name.equals("getClass") && nodes.isEmpty()) {
            served.reply(boxer -> boxer.box(receiver.getClass(), JavaType.OBJECT));
        } else if (name.equals(Operations.GET)) {
            Fields.read(served, viewOf(type), receiver, nodes);
        } else {
            Invocation.runByName(served, receiver, context.overloads(viewOf(type), name), nodes);
        }
    }

    /** Finds a class as source names it: also {@code int}, {@code java.util.Map.Entry} and {@code java.lang.String[]}. */
    static Class<?> require(KnownTypes known, String name) {
        Class<?> type = Classes.named(name, leaf -> find(known, leaf));
        if (type == null) {
            throw new RefusedException("the peer has no class " + PeerText.printable(name)
                    + "; give its full name, and put it on the peer's class path" + whyUnloadable(name));
        }
        return type;
    }

    private static @Nullable Class<?> find(KnownTypes known, String name) {
        StringBuilder binary = new StringBuilder(name);
        Class<?> type = known.find(name);
        for (int dot = name.lastIndexOf('.'); type == null && dot > 0; dot = name.lastIndexOf('.', dot - 1)) {
            binary.setCharAt(dot, '$');
            type = known.find(binary.toString());
        }
        return type;
    }

    /** A class may be there, but lack its superclass or need a newer Java. */
    private static String whyUnloadable(String name) {
        try {
            Class.forName(name, false, Thread.currentThread().getContextClassLoader());
            return "";
        } catch (ClassNotFoundException absent) {
            return "";
        } catch (LinkageError broken) {
            return ". Loading it failed with " + PeerText.printable(broken);
        }
    }

    private static boolean isPublic(@Nullable Class<?> type) {
        return type != null && Modifier.isPublic(type.getModifiers());
    }

    private Class<?> named(ServedCall served) {
        return require(
                types.known, Expect.string(Expect.list(served.arguments(), 1).get(0)));
    }

    private View viewOf(Class<?> type) {
        return instanceViews.computeIfAbsent(type, first -> types.views.ofRealClass(type, JavaType.of((Type) type)));
    }
}
