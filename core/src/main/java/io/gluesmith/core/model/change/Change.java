package io.gluesmith.core.model.change;

import com.fasterxml.jackson.annotation.JsonSubTypes;
import com.fasterxml.jackson.annotation.JsonTypeInfo;
import io.gluesmith.core.model.lake.FileVersion;
import io.gluesmith.core.model.schema.ColumnChange;
import io.gluesmith.core.model.table.DerivedTable;
import io.gluesmith.core.model.table.PartitionDefinition;
import io.gluesmith.core.model.table.StorageDefinition;
import io.gluesmith.core.model.table.TableDefinition;
import io.gluesmith.core.model.text.Words;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** One change to a table or its files. Its JSON form is stored, in the journal and in work in progress. */
@JsonTypeInfo(use = JsonTypeInfo.Id.NAME, property = "kind")
@JsonSubTypes({
    @JsonSubTypes.Type(value = Change.MoveFile.class, name = "move"),
    @JsonSubTypes.Type(value = Change.CopyFile.class, name = "copy"),
    @JsonSubTypes.Type(value = Change.PutTable.class, name = "table"),
    @JsonSubTypes.Type(value = Change.PutPartitions.class, name = "partitions")
})
public sealed interface Change {
    /** A change to a file. Those that follow one another in a plan are independent, and are applied side by side. */
    sealed interface OfFile extends Change {
        MoveFile move();
    }

    /**
     * Gives a file another key in its bucket.
     *
     * @param origin the file as its writer left it, which its stamp keeps through every move
     */
    record MoveFile(FileVersion file, FileVersion origin, String to) implements OfFile {
        @Override
        public MoveFile move() {
            return this;
        }
    }

    /** The first half of a move, for a file that queries read at its old key until the table is changed. */
    record CopyFile(MoveFile move) implements OfFile {}

    /**
     * Creates a table where there is no {@code before}, drops it where there is no {@code after}, and else updates it.
     *
     * @param summary what changes other than columns, a phrase each
     */
    record PutTable(
            Optional<TableDefinition> before,
            Optional<TableDefinition> after,
            List<ColumnChange> columns,
            List<String> summary)
            implements Change {

        public String table() {
            return after.or(() -> before).orElseThrow().name();
        }

        /** Whether it creates the table that people know the folder by, and not one of its derived tables. */
        public boolean createsTheTable() {
            return before.isEmpty() && after.filter(DerivedTable::isAny).isEmpty();
        }
    }

    /** Adds, updates or removes partitions that are all read alike. Their locations are left out of the storage. */
    record PutPartitions(
            String table,
            Optional<StorageDefinition> before,
            Optional<StorageDefinition> after,
            List<Partition> partitions)
            implements Change {
        public record Partition(List<String> values, String location, Map<String, String> parameters) {
            public PartitionDefinition readAs(StorageDefinition storage) {
                return new PartitionDefinition(values, storage.at(location), parameters);
            }
        }

        public String summary() {
            String count = Words.count(partitions.size(), "partition");
            if (before.isEmpty()) {
                return "registered " + count;
            }
            return (after.isEmpty() ? "removed " : "updated the columns of ") + count;
        }
    }
}
