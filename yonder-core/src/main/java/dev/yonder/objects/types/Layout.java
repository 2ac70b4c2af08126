package dev.yonder.objects.types;

import dev.yonder.api.RefusedException;
import java.lang.reflect.AccessibleObject;
import java.lang.reflect.Array;
import java.lang.reflect.Constructor;
import java.lang.reflect.Field;
import java.lang.reflect.InvocationTargetException;
import java.lang.reflect.Member;
import java.lang.reflect.Modifier;
import java.lang.reflect.RecordComponent;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;
import org.objenesis.ObjenesisHelper;

/** The named parts of a record, or of a class that is copied field by field. */
public final class Layout {
    private static final ClassValue<Layout> LAYOUTS = new ClassValue<>() {
        @Override
        protected Layout computeValue(Class<?> type) {
            return new Layout(type);
        }
    };

    private final Class<?> type;
    private final List<Field> fields = new ArrayList<>();
    private final List<String> names = new ArrayList<>();
    private final List<JavaType> erasedTypes;
    private final @Nullable Constructor<?> constructor;

    /** Stands in for the fields of a public record whose package is exported but not open. */
    private final RecordComponent @Nullable [] accessors;

    private Layout(Class<?> type) {
        this.type = type;
        RecordComponent[] components = type.getRecordComponents();
        try {
            if (components == null) {
                addInstanceFields(type);
                constructor = null;
            } else {
                for (RecordComponent component : components) {
                    fields.add(type.getDeclaredField(component.getName()));
                }
                constructor = open(canonicalConstructor(type, components));
            }
        } catch (ReflectiveOperationException e) {
            throw new LinkageError(type + " is not a well-formed record", e);
        }
        accessors = fields.stream().allMatch(Access::open) ? null : components;
        for (Field field : fields) {
            // A subclass may hide a field of its superclass.
            names.add(
                    names.contains(field.getName())
                            ? Members.owner(field).getName() + "." + field.getName()
                            : field.getName());
        }
        erasedTypes = resolveTypes(JavaType.of(type));
    }

    /** Refuses a class whose state is out of our reach. */
    public static Layout of(Class<?> type) {
        try {
            return LAYOUTS.get(type);
        } catch (NoClassDefFoundError e) {
            throw new RefusedException(type.getName() + " cannot be copied, because one of its components"
                    + " names a class that cannot be loaded (" + e.getMessage() + "); add that to the class path");
        }
    }

    public Class<?> type() {
        return type;
    }

    public List<String> names() {
        return names;
    }

    public Field field(int index) {
        return fields.get(index);
    }

    /** The parts' types in an instance that is declared as {@code declared}. */
    public List<JavaType> types(JavaType declared) {
        return type.getTypeParameters().length == 0 ? erasedTypes : resolveTypes(declared.as(type));
    }

    public @Nullable Object get(Object instance, int index) {
        try {
            if (accessors != null) {
                return accessors[index].getAccessor().invoke(instance);
            }
            Field field = fields.get(index);
            // A missing class has no instances, so a field of that type is null.
            return Members.isMissing(field.getType()) ? null : Access.get(field, instance);
        } catch (ReflectiveOperationException e) {
            throw failed("reading " + names.get(index) + " of", e);
        }
    }

    /** Whether {@link #column} can read a part of this type. */
    public static boolean hasColumn(Class<?> type) {
        return type == int.class
                || type == long.class
                || type == double.class
                || type == float.class
                || type == boolean.class;
    }

    /** One part of each instance, in an array of the part's primitive type. */
    public Object column(Object[] instances, int index) {
        Field field = fields.get(index);
        Object column = Array.newInstance(field.getType(), instances.length);
        boolean isDirect = accessors == null && Access.isReal(field);
        try {
            for (int i = 0; i < instances.length; i++) {
                if (!isDirect) Array.set(column, i, get(instances[i], index));
                else if (column instanceof int[] ints) ints[i] = field.getInt(instances[i]);
                else if (column instanceof double[] doubles) doubles[i] = field.getDouble(instances[i]);
                else if (column instanceof long[] longs) longs[i] = field.getLong(instances[i]);
                else if (column instanceof float[] floats) floats[i] = field.getFloat(instances[i]);
                else ((boolean[]) column)[i] = field.getBoolean(instances[i]);
            }
        } catch (IllegalAccessException e) {
            throw failed("reading " + names.get(index) + " of", e);
        }
        return column;
    }

    /** Makes an instance: a record through its canonical constructor, any other with no constructor at all. */
    public Object build(@Nullable Object[] parts) {
        if (constructor == null) {
            Object instance = allocate();
            fill(instance, parts);
            return instance;
        }
        try {
            return Access.construct(constructor, parts);
        } catch (ReflectiveOperationException e) {
            throw failed("building", e);
        }
    }

    /** Makes an instance whose fields are empty, of a class that is not a record. */
    public Object allocate() {
        return ObjenesisHelper.newInstance(type);
    }

    public void fill(Object instance, @Nullable Object[] parts) {
        try {
            for (int i = 0; i < parts.length; i++) {
                if (parts[i] != null) {
                    Access.set(fields.get(i), instance, parts[i]);
                }
            }
        } catch (ReflectiveOperationException e) {
            throw failed("building", e);
        }
    }

    private static Constructor<?> canonicalConstructor(Class<?> type, RecordComponent[] components)
            throws NoSuchMethodException {
        Object[] parameters =
                Arrays.stream(components).map(RecordComponent::getType).toArray();
        for (Constructor<?> candidate : Members.declaredConstructors(type)) {
            if (Arrays.equals(candidate.getParameterTypes(), parameters)) {
                return candidate;
            }
        }
        throw new NoSuchMethodException("its canonical constructor");
    }

    private List<JavaType> resolveTypes(JavaType owner) {
        return fields.stream()
                .map(field -> owner.resolve(Members.typeOf(field)))
                .toList();
    }

    private void addInstanceFields(Class<?> owner) {
        for (Class<?> c = owner; c != null; c = c.getSuperclass()) {
            for (Field field : Members.declaredFields(c)) {
                boolean isState = !Modifier.isStatic(field.getModifiers());
                // The JDK's classes keep their whole state in transient fields.
                if (isState && (Classes.isJdk(c) || !Modifier.isTransient(field.getModifiers()))) {
                    fields.add(open(field));
                }
            }
        }
    }

    private <T extends AccessibleObject & Member> T open(T member) {
        if (!Access.open(member)) {
            throw new RefusedException(type.getName() + " cannot be copied, because " + member + " is closed to Yonder;"
                    + " open its package to dev.yonder, or give the builder an adapter for it");
        }
        return member;
    }

    private RefusedException failed(String action, ReflectiveOperationException e) {
        Throwable cause = e instanceof InvocationTargetException ? e.getCause() : e;
        return new RefusedException(action + " a " + type.getName() + " failed: " + cause, cause, false);
    }
}
