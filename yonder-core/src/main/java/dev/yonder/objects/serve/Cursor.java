package dev.yonder.objects.serve;

import dev.yonder.api.RefusedException;
import dev.yonder.objects.model.Traits;
import dev.yonder.objects.refs.Export;
import java.util.ArrayList;
import java.util.Collection;
import java.util.ConcurrentModificationException;
import java.util.Iterator;
import java.util.List;
import java.util.ListIterator;
import java.util.NoSuchElementException;
import java.util.Objects;
import java.util.Set;
import java.util.Spliterator;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * The owner's side of reading ahead: an iterator that runs a batch in front of its holder, and can be brought back to
 * where the holder really is before anything else touches the collection.
 */
final class Cursor implements ListIterator<@Nullable Object>, Export.StandIn {
    private final Object source;
    private final List<@Nullable Object> batch = new ArrayList<>();
    private Iterator<?> iterator;

    /** How many elements lie before the batch. */
    private long batchStart;

    private final int sizeAtStart;
    private boolean hasRemoved;

    /** A change that was noticed while rewinding, to be thrown where the holder's own iterator would. */
    private @Nullable ConcurrentModificationException broken;

    /** What the iterator threw after the batch's last element, if it did. */
    private @Nullable RuntimeException endOfBatch;

    /** {@code source} is a collection, or the iterator itself. */
    Cursor(Object source, Iterator<?> iterator) {
        this.source = source;
        this.iterator = iterator;
        this.sizeAtStart = sizeIfRestartable();
    }

    @Override
    public boolean isThreadSafe() {
        return Traits.isConcurrent(source.getClass());
    }

    /** Whether the iterator may miss later changes anyway, so that a batch never has to be taken back. */
    boolean isWeak() {
        return !stepsBack()
                && (!(source instanceof Collection<?> collection)
                        || isThreadSafe()
                        || collection.spliterator().hasCharacteristics(Spliterator.CONCURRENT));
    }

    /** Starts a batch, and returns how long it may be: after a change, a new iterator cannot find the same place. */
    int startBatch(int wanted) {
        closeBatch();
        return !stepsBack() && (hasRemoved || sizeIfRestartable() != sizeAtStart) ? 1 : wanted;
    }

    private void closeBatch() {
        batchStart += batch.size();
        batch.clear();
        endOfBatch = null;
    }

    private boolean stepsBack() {
        return source instanceof List && iterator instanceof ListIterator;
    }

    private int sizeIfRestartable() {
        return !stepsBack() && !isWeak() ? ((Collection<?>) source).size() : 0;
    }

    @Override
    public boolean hasNext() {
        return broken != null || iterator.hasNext();
    }

    @Override
    public @Nullable Object next() {
        if (broken != null) {
            throw broken;
        }
        try {
            Object element = iterator.next();
            batch.add(element);
            return element;
        } catch (RuntimeException e) {
            endOfBatch = e;
            throw e;
        }
    }

    /** Gives {@code action} all that follows the first {@code consumed} elements of the batch. */
    void forEachAfter(int consumed, Consumer<@Nullable Object> action) {
        if (isWeak()) {
            RuntimeException failure = endOfBatch;
            new ArrayList<>(batch.subList(consumed, batch.size())).forEach(action);
            if (failure != null) {
                throw failure;
            }
        } else {
            rewind(consumed);
        }
        while (hasNext()) {
            closeBatch();
            action.accept(next());
        }
    }

    /** Goes back to just after the first {@code consumed} elements of the batch. */
    void rewind(int consumed) {
        if (consumed < batch.size() && broken == null) {
            try {
                if (stepsBack()) {
                    stepBack(list(), consumed);
                } else {
                    restart((Collection<?>) source, consumed);
                }
            } catch (ConcurrentModificationException e) {
                broken = e;
            } catch (NoSuchElementException shrunk) {
                broken = new ConcurrentModificationException();
            }
            batch.subList(consumed, batch.size()).clear();
        }
    }

    /** Removes the last of the first {@code consumed} elements of the batch, for a weak cursor that has run past it. */
    void removeBehind(int consumed) {
        if (consumed == batch.size()) {
            remove();
            return;
        }
        if (!(source instanceof Collection<?> collection)) {
            throw new RefusedException("remove cannot reach an element that was read ahead; iterate without readAhead");
        }
        hasRemoved = true;
        Object element = batch.get(consumed - 1);
        if (source instanceof Set && !collection.spliterator().hasCharacteristics(Spliterator.IMMUTABLE)) {
            collection.remove(element);
        } else if (!removeAt(collection, batchStart + consumed - 1, element)) {
            removeAt(collection, -1, element);
        }
        batchStart--;
    }

    @Override
    public void remove() {
        if (broken != null) {
            throw broken;
        }
        iterator.remove();
        hasRemoved = true;
        batchStart--;
    }

    @Override
    public boolean hasPrevious() {
        return list().hasPrevious();
    }

    @Override
    public @Nullable Object previous() {
        return list().previous();
    }

    @Override
    public int nextIndex() {
        return list().nextIndex();
    }

    @Override
    public int previousIndex() {
        return list().previousIndex();
    }

    @Override
    public void set(@Nullable Object element) {
        list().set(element);
    }

    @Override
    public void add(@Nullable Object element) {
        list().add(element);
    }

    @SuppressWarnings("unchecked") // Elements are unboxed as the list's declared type.
    private ListIterator<@Nullable Object> list() {
        return (ListIterator<@Nullable Object>) iterator;
    }

    private void stepBack(ListIterator<?> list, int consumed) {
        for (int i = batch.size(); i > consumed; i--) {
            list.previous();
        }
        if (consumed > 0) {
            // Makes the holder's last element the one that remove and set act on.
            list.previous();
            list.next();
        } else if (!isThreadSafe()) {
            // The holder has taken nothing, so there must be no such element; only a new iterator has none.
            iterator = ((List<?>) source).listIterator(list.nextIndex());
        }
    }

    private void restart(Collection<?> collection, int consumed) {
        // The old iterator knows whether somebody else has changed the collection; a new one would not.
        try {
            iterator.next();
        } catch (NoSuchElementException atEnd) {
            // It had no complaint.
        }
        iterator = collection.iterator();
        Object last = null;
        for (long i = 0; i < batchStart + consumed; i++) {
            last = iterator.next();
        }
        if (consumed > 0 && !Objects.equals(last, batch.get(consumed - 1))) {
            throw new ConcurrentModificationException();
        }
    }

    /** Removes {@code element} if it is at {@code index}; wherever it is, for a negative one. */
    private static boolean removeAt(Collection<?> collection, long index, @Nullable Object element) {
        Iterator<?> search = collection.iterator();
        for (long i = 0; search.hasNext(); i++) {
            Object candidate = search.next();
            if ((index < 0 || i == index) && Objects.equals(candidate, element)) {
                search.remove();
                return true;
            }
        }
        return false;
    }
}
