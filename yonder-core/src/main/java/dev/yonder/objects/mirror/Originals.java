package dev.yonder.objects.mirror;

import dev.yonder.objects.changes.Patch;
import dev.yonder.objects.jdk.StateForm;
import dev.yonder.objects.jdk.StateForms;
import dev.yonder.objects.marshal.Boxer;
import dev.yonder.objects.marshal.States;
import dev.yonder.objects.model.LocalTypes;
import dev.yonder.objects.refs.Export;
import dev.yonder.objects.refs.ExportTable;
import dev.yonder.objects.types.JavaType;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.IntFunction;
import org.jspecify.annotations.Nullable;

/** The owner's end: the objects of which the peer has a mirror. Each is kept in step for as long as it is exported. */
public final class Originals {
    private final LocalTypes types;
    private final ExportTable exports;
    private final Updates updates;

    /** One for each export, so that a peer cannot have more of them than of those. */
    private final Map<Long, Mirror> byExport = new ConcurrentHashMap<>();

    public Originals(LocalTypes types, ExportTable exports, Updates updates) {
        this.types = types;
        this.exports = exports;
        this.updates = updates;
    }

    /**
     * Answers a peer that wants a mirror with that number: with {@code [header, state]}, with true if it has one and
     * that is now up to date, or with null if the object has no form.
     */
    public @Nullable Object serve(Boxer boxer, Export export, long number) {
        Mirror.Key key = new Mirror.Key(number, /* isOriginal= */ true);
        Mirror known = updates.find(key);
        if (known != null) {
            updates.touch(known);
            updates.sendOrThrow(known);
            return true;
        }
        // A mirror gives away the whole object, as only a view of its own class does.
        JavaType shown = export.exposure.view().allTypes().stream()
                .filter(type -> StateForms.isMirrored(type.raw()))
                .findFirst()
                .orElse(null);
        List<?> header = shown == null ? null : States.headerOf(types, export.target);
        if (shown == null || header == null) {
            return null;
        }
        StateForm form = States.open(types, header);
        Object state = form.read(export.target);
        IntFunction<JavaType> element = form.elements(shown);
        List<?> answer = List.of(header, States.box(boxer, Patch.whole(state), element));
        long id = export.id;
        Mirror mirror = new Mirror(key, form, element, () -> targetOf(id), state, state);
        updates.add(mirror);
        Mirror earlier = byExport.put(id, mirror);
        if (earlier != null) {
            updates.remove(earlier);
        }
        return answer;
    }

    /** Forgets the states of the objects that the peer has released. */
    public void sweep() {
        byExport.forEach((id, mirror) -> {
            if (mirror.subject.isDropped() && byExport.remove(id, mirror)) {
                updates.remove(mirror);
            }
        });
    }

    private @Nullable Object targetOf(long id) {
        Export export = exports.find(id);
        return export == null ? null : export.target;
    }
}
