package dev.yonder.objects.types;

import dev.yonder.api.RefusedException;
import java.lang.invoke.CallSite;
import java.lang.invoke.MethodHandle;
import java.lang.invoke.MethodHandles;
import java.lang.invoke.VarHandle;
import java.lang.reflect.AnnotatedElement;
import java.lang.reflect.Constructor;
import java.lang.reflect.Method;
import java.lang.reflect.Modifier;
import java.lang.reflect.Type;
import java.nio.file.FileSystem;
import java.nio.file.spi.FileSystemProvider;
import java.util.Collection;
import java.util.Deque;
import java.util.Enumeration;
import java.util.Iterator;
import java.util.List;
import java.util.ListIterator;
import java.util.Map;
import java.util.NavigableMap;
import java.util.NavigableSet;
import java.util.Queue;
import java.util.RandomAccess;
import java.util.Set;
import java.util.SortedMap;
import java.util.SortedSet;
import java.util.concurrent.BlockingDeque;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.ConcurrentMap;
import java.util.concurrent.ConcurrentNavigableMap;

/** The rules of what a peer may reach. Every {@link View} is built from them, and every operation uses a view. */
public final class Gate {
    private static final List<Class<?>> FORBIDDEN = List.of(
            AnnotatedElement.class,
            Type.class,
            ClassLoader.class,
            ModuleLayer.class,
            Thread.class,
            ThreadGroup.class,
            StackWalker.class,
            Runtime.class,
            ProcessBuilder.class,
            FileSystem.class,
            FileSystemProvider.class,
            MethodHandle.class,
            MethodHandles.Lookup.class,
            VarHandle.class,
            CallSite.class);

    private static final Set<Class<?>> COLLECTIONS = Set.of(
            Collection.class,
            List.class,
            RandomAccess.class,
            Set.class,
            SortedSet.class,
            NavigableSet.class,
            Queue.class,
            Deque.class,
            Map.class,
            SortedMap.class,
            NavigableMap.class,
            Map.Entry.class);

    /** Reachable where {@code Object} is declared, beside the collections and the functional interfaces. */
    private static final Set<Class<?>> COMPANIONS = Set.of(
            Iterable.class,
            Iterator.class,
            ListIterator.class,
            Enumeration.class,
            Comparable.class,
            CharSequence.class,
            BlockingQueue.class,
            BlockingDeque.class,
            ConcurrentMap.class,
            ConcurrentNavigableMap.class);

    private static final Set<String> READING = Set.of("""
            size isEmpty contains containsAll containsKey containsValue get getOrDefault indexOf lastIndexOf \
            iterator listIterator descendingIterator spliterator stream parallelStream forEach toArray \
            keySet values entrySet subList reversed getFirst getLast peek peekFirst peekLast element \
            comparator first last lower floor ceiling higher subSet headSet tailSet descendingSet \
            firstKey lastKey lowerKey floorKey ceilingKey higherKey subMap headMap tailMap descendingMap \
            firstEntry lastEntry lowerEntry floorEntry ceilingEntry higherEntry navigableKeySet descendingKeySet \
            sequencedKeySet sequencedValues sequencedEntrySet getKey getValue \
            hasNext next hasPrevious previous nextIndex previousIndex forEachRemaining \
            equals hashCode toString""".split(" "));

    private Gate() {}

    /** Whether instances would hand the peer this JVM, and so reach only a trusted one, under whatever declared type. */
    public static boolean isForbidden(Class<?> type) {
        for (Class<?> forbidden : FORBIDDEN) {
            if (forbidden.isAssignableFrom(type)) {
                return true;
            }
        }
        return Classes.isJdk(type) && type.getSimpleName().equals("Unsafe");
    }

    /** Says that a {@linkplain #isForbidden forbidden} class is for trusted peers only. */
    public static RefusedException refusalOf(Class<?> type) {
        return new RefusedException("a " + type.getName() + " never crosses to an untrusted peer, since it would give"
                + " control of a JVM; if the peer is part of this program, add .trustPeers() to both builders");
    }

    /** Whether a type's method is reachable. Of {@code Object}'s, only those that classes can override are. */
    static boolean admits(Method method) {
        int modifiers = method.getModifiers();
        return Modifier.isPublic(modifiers)
                && !Modifier.isStatic(modifiers)
                && !(method.getDeclaringClass() == Object.class && Modifier.isFinal(modifiers));
    }

    /** Whether a trusted peer may call a constructor. In a class that is not public, people leave the modifier out. */
    static boolean admits(Constructor<?> constructor) {
        int modifiers = constructor.getModifiers();
        int ofClass = Members.owner(constructor).getModifiers();
        return !Modifier.isAbstract(ofClass)
                && !constructor.isSynthetic()
                && (Modifier.isPublic(modifiers) || !(Modifier.isPublic(ofClass) || Modifier.isPrivate(modifiers)));
    }

    public static boolean isCollectionInterface(Class<?> type) {
        return COLLECTIONS.contains(type);
    }

    /** Whether an object that is declared as {@code Object} shows this interface although nobody named it. */
    public static boolean isAlwaysShown(Class<?> type) {
        return COLLECTIONS.contains(type)
                || COMPANIONS.contains(type)
                || (type.isInterface()
                        && type.getName().startsWith("java.")
                        && Modifier.isPublic(type.getModifiers())
                        && type.isAnnotationPresent(FunctionalInterface.class));
    }

    /** Whether a method of the JDK's collections or iterators leaves the collection as it is. */
    public static boolean isReading(String methodName) {
        return READING.contains(methodName);
    }

    /** Whether a reading method's erased result is a view of its collection, rather than an element. */
    static boolean isWindow(Class<?> result) {
        return Collection.class.isAssignableFrom(result)
                || Map.class.isAssignableFrom(result)
                || Iterator.class.isAssignableFrom(result)
                || result == Map.Entry.class;
    }
}
