package dev.yonder.objects.subclass;

import dev.yonder.api.RefusedException;
import dev.yonder.objects.blank.Blanks;
import java.util.AbstractCollection;
import java.util.Iterator;

/**
 * The value of a field that a generated subclass adds to the empty ones that it inherits. A serializer that reads fields
 * takes it for a collection and fails, where it would otherwise write nulls and zeros.
 */
final class EmptyFields extends AbstractCollection<Object> {
    /** Without a dollar sign, and not synthetic, since serializers skip such fields. */
    static final String FIELD = "fieldsOfAProxyAreEmpty";

    private final Class<?> type;

    EmptyFields(Class<?> type) {
        this.type = type;
    }

    @Override
    public Iterator<Object> iterator() {
        throw new RefusedException(toString());
    }

    @Override
    public int size() {
        throw new RefusedException(toString());
    }

    @Override
    public String toString() {
        String remedy = Blanks.isInstalled()
                ? "it stands for a class that this process cannot present. Pass Yonder.snapshot(proxy) instead."
                : "its own fields are empty. Start this JVM with " + Blanks.flag();
        return "Cannot read the fields of a proxy of " + type.getName() + " by reflection, because " + remedy;
    }
}
