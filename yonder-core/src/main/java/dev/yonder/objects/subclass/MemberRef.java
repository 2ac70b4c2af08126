package dev.yonder.objects.subclass;

import dev.yonder.objects.types.Members;
import java.lang.reflect.Field;
import java.lang.reflect.Method;
import java.util.StringJoiner;
import org.objectweb.asm.Type;

/** A field or method as bytecode names it. Its {@code toString} is for messages: {@code Money.plus(Money)}. */
record MemberRef(String owner, String name, String descriptor) {
    static MemberRef of(Field field) {
        return new MemberRef(
                Type.getInternalName(Members.owner(field)), field.getName(), Type.getDescriptor(field.getType()));
    }

    static MemberRef of(Method method) {
        return new MemberRef(
                Type.getInternalName(Members.owner(method)), method.getName(), Type.getMethodDescriptor(method));
    }

    /** What tells it from the other members of its class. */
    String signature() {
        return name.concat(".").concat(descriptor);
    }

    boolean isMethod() {
        return descriptor.charAt(0) == '(';
    }

    boolean isConstructor() {
        return name.equals("<init>");
    }

    // Written out because a record's own equals and hashCode take tens of milliseconds to link.
    @Override
    public boolean equals(Object other) {
        return other instanceof MemberRef that
                && name.equals(that.name)
                && owner.equals(that.owner)
                && descriptor.equals(that.descriptor);
    }

    @Override
    public int hashCode() {
        return (owner.hashCode() * 31 + name.hashCode()) * 31 + descriptor.hashCode();
    }

    @Override
    public String toString() {
        String type = withoutPackage(owner.replace('/', '.'));
        String label = isConstructor() ? "new ".concat(type) : String.join(".", type, name);
        if (!isMethod()) {
            return label;
        }
        StringJoiner parameters = new StringJoiner(", ", "(", ")");
        for (Type parameter : Type.getArgumentTypes(descriptor)) {
            parameters.add(withoutPackage(parameter.getClassName()));
        }
        return label.concat(parameters.toString());
    }

    private static String withoutPackage(String className) {
        return className.substring(className.lastIndexOf('.') + 1);
    }
}
