package dev.yonder.objects.types;

import com.google.errorprone.annotations.concurrent.GuardedBy;
import dev.yonder.api.RefusedException;
import java.lang.ref.WeakReference;
import java.lang.reflect.Proxy;
import java.lang.reflect.Type;
import java.util.ArrayList;
import java.util.Collection;
import java.util.EnumSet;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Decides which types an object shows, given the type that it is declared as. One per endpoint. */
public final class Views {
    private final KnownTypes known;
    private final Set<Class<?>> allowed;

    /** Held weakly, since peers choose among them: a view lives as long as a link or a proxy uses it. */
    @GuardedBy("this")
    private final Map<List<List<JavaType>>, WeakReference<View>> views = new HashMap<>();

    @GuardedBy("this")
    private int sweepAt = 64;

    public Views(KnownTypes known, Set<Class<?>> allowed) {
        this.known = known;
        this.allowed = allowed;
    }

    /** The view of exactly these types. */
    public View of(List<JavaType> types) {
        return intern(types, List.of(), List.of());
    }

    /** The view of a proxy that is of its object's real types too. Their signatures make no class known. */
    public View ofRealProxy(List<JavaType> types) {
        List<List<JavaType>> key = List.of(types);
        View view = find(key);
        return view != null ? view : keep(key, new View(types, List.of(), List.of()));
    }

    /** The same, where the {@code realTypes} have no say in how the members of {@code declared} cross. */
    public View ofRealProxy(List<JavaType> declared, List<JavaType> realTypes) {
        List<List<JavaType>> key = List.of(declared, realTypes);
        View view = find(key);
        return view != null ? view : keep(key, new View(declared, List.of(), realTypes));
    }

    /** The view that a trusted peer has of an instance of {@code actual}: every public member that can be called. */
    public View ofRealClass(Class<?> actual, JavaType declared) {
        List<Class<?>> usable = Classes.supertypes(actual).stream()
                .filter(type -> !type.isSynthetic() && !Proxy.class.isAssignableFrom(type) && Access.canUse(type))
                .toList();
        List<JavaType> shown = declared.raw() == Object.class
                ? List.of()
                : List.of(declared.as(sealedSubtype(declared.raw(), actual)));
        List<JavaType> real = mostSpecific(usable, declared);
        real.removeAll(shown);
        try {
            return intern(shown, List.of(), real);
        } catch (RefusedException unreadable) {
            // A generated class that names a missing one still works as its declared type.
            return of(actual, declared, false);
        }
    }

    /** The view that a trusted peer has of a class itself. */
    public static View ofStatics(Class<?> type) {
        return new View(type);
    }

    /**
     * The view of an instance of {@code actual} that is sent as {@code declared}. With {@code readOnly}, it is a window
     * on a collection that the peer may only read.
     */
    public View of(Class<?> actual, JavaType declared, boolean readOnly) {
        Set<Class<?>> supertypes = Classes.supertypes(actual);
        List<Class<?>> shown = new ArrayList<>();
        if (declared.raw() == Object.class) {
            boolean isCollection = Collection.class.isAssignableFrom(actual) || Map.class.isAssignableFrom(actual);
            for (Class<?> type : supertypes) {
                boolean hasOwnInterfaces = isCollection && !type.isInterface() && Classes.isJdk(type);
                if (Gate.isAlwaysShown(type) || (!hasOwnInterfaces && known.contains(type))) {
                    shown.add(type);
                }
            }
        } else {
            shown.add(sealedSubtype(declared.raw(), actual));
            for (Class<?> type : supertypes) {
                if (allowed.contains(type) && declared.raw().isAssignableFrom(type)) {
                    shown.add(type);
                }
            }
        }
        List<Class<?>> readable = new ArrayList<>(readOnly ? shown : List.of());
        for (Class<?> type : supertypes) {
            if (Gate.isCollectionInterface(type)) {
                readable.add(type);
            }
        }
        if (readOnly) {
            shown.clear();
        }
        readable.removeIf(type -> shown.stream().anyMatch(type::isAssignableFrom));
        return intern(mostSpecific(shown, declared), mostSpecific(readable, declared), List.of());
    }

    /** Drops the types that others imply, and gives the rest their arguments. */
    public static List<JavaType> mostSpecific(List<Class<?>> types, JavaType declared) {
        List<JavaType> kept = new ArrayList<>();
        for (Class<?> type : types) {
            if (types.stream().noneMatch(other -> other != type && type.isAssignableFrom(other))) {
                JavaType resolved = declared.raw() == Object.class ? JavaType.of((Type) type) : declared.as(type);
                if (!kept.contains(resolved)) {
                    kept.add(resolved);
                }
            }
        }
        return kept;
    }

    private static Class<?> sealedSubtype(Class<?> declared, Class<?> actual) {
        // Newer JDKs seal EnumSet, whose subclasses are not public.
        if (declared.isSealed() && declared != EnumSet.class) {
            for (Class<?> permitted : declared.getPermittedSubclasses()) {
                if (permitted.isAssignableFrom(actual)) {
                    return sealedSubtype(permitted, actual);
                }
            }
        }
        return declared;
    }

    private View intern(List<JavaType> types, List<JavaType> readOnlyTypes, List<JavaType> realTypes) {
        List<List<JavaType>> key = List.of(types, readOnlyTypes, realTypes);
        View view = find(key);
        if (view != null) {
            return view;
        }
        types.forEach(known::use);
        return keep(key, new View(types, readOnlyTypes, realTypes));
    }

    private synchronized @Nullable View find(List<List<JavaType>> key) {
        WeakReference<View> kept = views.get(key);
        return kept == null ? null : kept.get();
    }

    /** Returns {@code view}, unless another thread was first. */
    private synchronized View keep(List<List<JavaType>> key, View view) {
        View first = find(key);
        if (first != null) {
            return first;
        }
        views.put(key, new WeakReference<>(view));
        if (views.size() > sweepAt) {
            views.values().removeIf(kept -> kept.refersTo(null));
            sweepAt = 2 * views.size();
        }
        return view;
    }
}
