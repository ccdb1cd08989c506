package io.gluesmith.core.engine.published;

import io.gluesmith.core.model.finding.Finding;
import io.gluesmith.core.model.finding.FindingKind;
import io.gluesmith.core.model.lake.LakeFile;
import io.gluesmith.core.model.lake.S3Folder;
import io.gluesmith.core.model.partition.PartitionFolders;
import io.gluesmith.core.model.table.PartitionDefinition;
import io.gluesmith.core.model.table.PublishedLayout;
import io.gluesmith.core.model.table.TableDefinition;
import java.time.DateTimeException;
import java.time.LocalDateTime;
import java.util.Optional;
import java.util.function.Supplier;
import java.util.stream.Stream;

/** Which objects the engine reads for a table. Objects and folders are s3:// addresses. */
public sealed interface PartitionCoverage
        permits PartitionCoverage.Folders, PartitionCoverage.Broken, ProjectedCoverage {
    /** The folder through which the object is read, if it is. */
    Optional<String> partitionOf(String address);

    FileProblem whyNot(String address, LakeFile file);

    default boolean readsTwice(String address) {
        return false;
    }

    /** A finding if, with files in this many partitions, the table has too many without. */
    default Optional<Finding> emptiness(long filledPartitions) {
        return Optional.empty();
    }

    static PartitionCoverage of(
            TableDefinition table, Supplier<Stream<PartitionDefinition>> registered, LocalDateTime now) {
        S3Folder location = table.location().orElseThrow();
        if (table.partitionKeys().isEmpty()) {
            return new Folders(
                    new PartitionFolders(Stream.of(location.uri())),
                    new FileProblem(
                            FindingKind.OUTSIDE_TEMPLATE,
                            "These files are outside the table's location, " + location.uri() + ".",
                            "Point the table at the whole folder."));
        }
        if (table.projectsPartitions()) {
            try {
                return new ProjectedCoverage(table, location, now);
            } catch (IllegalArgumentException | DateTimeException e) {
                return new Broken(new FileProblem(
                        FindingKind.BROKEN_PROJECTION,
                        "Every query fails, because the table's projection is not valid: " + e.getMessage() + ".",
                        FileProblem.sync("Correct the property, or drop the table and run gluesmith sync.")));
            }
        }
        return new Folders(
                new PartitionFolders(registered
                        .get()
                        .flatMap(partition -> partition.location().stream())
                        .map(S3Folder::uri)),
                new FileProblem(
                        FindingKind.UNREGISTERED_PARTITION,
                        "The table has no projection, and these files are in no registered partition.",
                        PublishedLayout.patternOf(Optional.of(table)).isPresent()
                                ? FileProblem.SYNC
                                : FileProblem.sync(
                                        "Run gluesmith sync, with registerPartitions on if the table is to stay without projection.")));
    }

    /** All that lies under some folders. */
    record Folders(PartitionFolders folders, FileProblem otherwise) implements PartitionCoverage {
        @Override
        public Optional<String> partitionOf(String address) {
            return folders.around(address).findFirst();
        }

        @Override
        public boolean readsTwice(String address) {
            return folders.around(address).count() > 1;
        }

        @Override
        public FileProblem whyNot(String address, LakeFile file) {
            return otherwise;
        }
    }

    /** Nothing. */
    record Broken(FileProblem problem) implements PartitionCoverage {
        @Override
        public Optional<String> partitionOf(String address) {
            return Optional.empty();
        }

        @Override
        public FileProblem whyNot(String address, LakeFile file) {
            return problem;
        }
    }
}
