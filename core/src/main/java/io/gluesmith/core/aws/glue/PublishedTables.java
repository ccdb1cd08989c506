package io.gluesmith.core.aws.glue;

import static java.util.function.Predicate.not;
import static java.util.stream.Collectors.toCollection;

import io.gluesmith.core.model.table.TableDefinition;
import java.util.Collection;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Consumer;

/**
 * The tables of a database as a run last read them, so that planning and applying share one read. A stale entry is
 * safe, since every write is made against the version that was read.
 */
public final class PublishedTables {
    private final GlueDatabase catalog;
    private final Map<String, Optional<StoredTable>> known = new ConcurrentHashMap<>();

    public PublishedTables(GlueDatabase catalog) {
        this.catalog = catalog;
    }

    public GlueDatabase catalog() {
        return catalog;
    }

    /** Passes on each table that matches a pattern, and remembers what that shows of the names to keep. */
    public void list(Collection<String> patterns, Collection<String> keep, Consumer<TableDefinition> each) {
        Map<String, StoredTable> found = new HashMap<>();
        catalog.tablesMatching(patterns).forEach(table -> {
            each.accept(table.definition());
            if (keep.contains(table.name())) {
                found.put(table.name(), table);
            }
        });
        keep.forEach(name -> known.put(name, Optional.ofNullable(found.get(name))));
    }

    /** Reads those of these that are not known yet, many to a call. */
    public void fetch(Collection<String> names) {
        Set<String> unknown = names.stream().filter(not(known::containsKey)).collect(toCollection(LinkedHashSet::new));
        list(unknown, unknown, table -> {});
    }

    public Optional<StoredTable> get(String name) {
        Optional<StoredTable> table = Optional.ofNullable(known.get(name)).orElseGet(() -> catalog.table(name));
        known.put(name, table);
        return table;
    }

    public Optional<TableDefinition> definition(String name) {
        return get(name).map(StoredTable::definition);
    }

    public void forgetAll() {
        known.clear();
    }

    public void forget(String name) {
        known.remove(name);
    }
}
