package dev.yonder.objects.serve;

import dev.yonder.api.RefusedException;
import dev.yonder.objects.model.ClassTarget;
import dev.yonder.objects.model.LocalTypes;
import dev.yonder.objects.types.KnownTypes;
import dev.yonder.protocol.Expect;
import dev.yonder.protocol.PeerText;
import org.jspecify.annotations.Nullable;

/** Hands a trusted peer a class as a target. Its constructors and static members are then called like any others. */
final class ClassOperations {
    private ClassOperations() {}

    /** Takes {@code [name]}. The class is not initialized until one of its members is used. */
    static void sendClass(ServedCall served) {
        LocalTypes types = served.context.marshaller().types;
        if (!types.options.trustsPeers()) {
            throw new RefusedException(
                    "constructors and static members are for trusted peers, and allow(...) does not"
                            + " grant them; set trustPeers() on the owner's builder, or call them from a method that it serves");
        }
        String name = Expect.string(Expect.list(served.arguments(), 1).get(0));
        Class<?> type = find(types.known, name);
        if (type == null) {
            throw new RefusedException("the peer has no class " + PeerText.printable(name)
                    + "; give its full name, and put it on the peer's class path");
        }
        served.reply(boxer -> boxer.exportClass(new ClassTarget(type)));
    }

    /** A nested class may be named as in source: {@code java.util.Map.Entry}. */
    private static @Nullable Class<?> find(KnownTypes known, String name) {
        StringBuilder binary = new StringBuilder(name);
        Class<?> type = known.find(name);
        for (int dot = name.lastIndexOf('.'); type == null && dot > 0; dot = name.lastIndexOf('.', dot - 1)) {
            binary.setCharAt(dot, '$');
            type = known.find(binary.toString());
        }
        return type;
    }
}
