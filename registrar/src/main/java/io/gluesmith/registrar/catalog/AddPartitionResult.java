package io.gluesmith.registrar.catalog;

import io.gluesmith.core.aws.client.AwsException;
import io.gluesmith.core.model.lake.S3Folder;
import java.util.Optional;

/** What came of adding one partition. */
public sealed interface AddPartitionResult {
    enum Done implements AddPartitionResult {
        CREATED,
        /** Some partition reads its folder already. */
        EXISTED
    }

    /**
     * It is not registered.
     *
     * @param text whole sentences, with the cause and the cure
     * @param mayPass whether the cause may go away by itself, as an outage does
     */
    record Problem(String text, boolean mayPass) implements AddPartitionResult {
        static Problem of(AwsException error) {
            return new Problem(error.reason(), error.isTransient());
        }
    }

    /** A partition that exists is a success, unless it points elsewhere: then no engine reads the new file. */
    static AddPartitionResult ofExisting(DesiredPartition placement, String location) {
        Optional<S3Folder> found = S3Folder.parse(location);
        return found.filter(folder -> folder.contains(placement.location())).isPresent()
                ? Done.EXISTED
                : new Problem(
                        "Its partition %s already points to %s. Move the file there, or give its folder values of its own."
                                .formatted(
                                        placement.values(),
                                        found.map(S3Folder::uri).orElse(location)),
                        false);
    }
}
