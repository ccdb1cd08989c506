package io.gluesmith.repartition.output;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.databind.JsonNode;
import io.gluesmith.core.aws.client.AwsException;
import io.gluesmith.core.aws.s3.JsonBucket;
import io.gluesmith.core.model.lake.S3Folder;
import io.gluesmith.core.model.report.RefusedException;
import io.gluesmith.core.model.text.Json;
import io.gluesmith.core.state.folder.ConditionalStore;
import java.time.Instant;
import java.util.Optional;
import java.util.function.Function;
import java.util.function.Supplier;
import software.amazon.awssdk.services.s3.S3Client;

/** The journal in S3. Every write names the version that was read, so runs agree on the order of their steps. */
final class JournalFile {
    /** The underscore hides it from Athena. */
    static final String NAME = "_gluesmith.json";

    private static final int ATTEMPTS = 10;

    private final ConditionalStore<CopyJournal> store;
    private final S3Folder folder;

    JournalFile(S3Client s3, S3Folder folder) {
        this.store = new ConditionalStore<>(new JsonBucket(s3, folder.bucket()), folder.key(NAME), this::parse);
        this.folder = folder;
    }

    /** The journal, and when it was last written. That is by S3's clock, which is the only one that all runs share. */
    record Dated(CopyJournal journal, Instant written) {}

    Optional<Dated> read() {
        return inBucket(store::read).map(stored -> new Dated(stored.value(), stored.modified()));
    }

    /** Applies a change to the present journal. After a lost reply it is applied again, to its own result. */
    CopyJournal update(Function<Optional<CopyJournal>, CopyJournal> change) {
        return inBucket(() -> store.update(ATTEMPTS, stored -> Optional.of(change.apply(stored))))
                .flatMap(ConditionalStore.Update::written)
                .orElseThrow(() -> RefusedException.busy(
                        "Other runs keep writing " + folder.uri() + NAME + ". Try again when they have finished."));
    }

    private <T> T inBucket(Supplier<T> call) {
        try {
            return call.get();
        } catch (AwsException e) {
            if (!e.code().equals("NoSuchBucket")) {
                throw e;
            }
            throw RefusedException.invalid(
                    "There is no bucket " + folder.bucket() + ". Create it, or give another --to.");
        }
    }

    private CopyJournal parse(byte[] json) {
        JsonNode tree = Json.treeOrMissing(new String(json, UTF_8));
        if (!tree.path("token").asText().matches(RunName.TOKEN)
                || !tree.path("open").isArray()) {
            throw notOurs();
        }
        try {
            return Json.MAPPER.convertValue(tree, CopyJournal.class);
        } catch (IllegalArgumentException misshapen) {
            throw notOurs();
        }
    }

    private RefusedException notOurs() {
        return RefusedException.invalid(
                folder.uri() + NAME + " is not as Gluesmith wrote it. Restore it, or give another --to.");
    }
}
