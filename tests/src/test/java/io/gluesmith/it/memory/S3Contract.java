package io.gluesmith.it.memory;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.toMap;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.gluesmith.core.aws.client.AwsClients;
import io.gluesmith.core.aws.s3.BucketLifecycle;
import io.gluesmith.core.aws.s3.FileBytes;
import io.gluesmith.core.aws.s3.FileMover;
import io.gluesmith.core.aws.s3.JsonBucket;
import io.gluesmith.core.aws.s3.Listings;
import io.gluesmith.core.model.lake.FileChangedException;
import io.gluesmith.core.model.lake.FileNamingConvention;
import io.gluesmith.core.model.lake.FileVersion;
import io.gluesmith.core.model.lake.LakeFile;
import io.gluesmith.core.model.lake.LifecycleRule;
import io.gluesmith.core.model.lake.S3Folder;
import io.gluesmith.sandbox.lake.LakeWriter;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import software.amazon.awssdk.core.sync.RequestBody;
import software.amazon.awssdk.services.s3.model.InvalidObjectStateException;

/** What Gluesmith relies on in S3, shown through its own adapters. The sandbox and {@link InMemoryS3} both keep it. */
abstract class S3Contract {
    private final AwsClients aws;
    private final S3Folder bucket;
    private final FileMover mover;
    private final JsonBucket records;

    /** The bucket is empty. */
    S3Contract(AwsClients aws, String bucket) {
        this.aws = aws;
        this.bucket = new S3Folder(bucket, "");
        this.mover = new FileMover(aws, bucket);
        this.records = new JsonBucket(aws.s3(), bucket);
    }

    @Test
    void aFirstMoveNeedsNoWaitAndItsCopyKnowsItsOrigin() {
        FileVersion file = put("a", "rows");

        FileMover.Copy copy = mover.copy(file, "b").orElseThrow();

        assertThat(copy.mustSettle()).isFalse();
        assertThat(mover.deleteSource(copy)).isEqualTo(FileMover.Deletion.DELETED);
        assertThat(contents()).isEqualTo(Map.of("b", "rows"));
        assertThat(mover.inspect("b").orElseThrow().origin()).isEqualTo(file);
    }

    @Test
    void aFileThatHasMovedBeforeStaysUntilItsCopyHasSettledByS3sClock() {
        mover.deleteSource(mover.copy(put("a", "rows"), "b").orElseThrow());
        FileMover.Copy back = mover.copy(version("b"), "a").orElseThrow();

        assertThat(mover.deleteSource(back)).isEqualTo(FileMover.Deletion.UNTIMELY);
        mover.letCopiesSettle();

        assertThat(mover.deleteSource(back)).isEqualTo(FileMover.Deletion.DELETED);
        assertThat(contents()).isEqualTo(Map.of("a", "rows"));
    }

    @Test
    void aFileThatHasChangedOrGoneIsNotCopied() {
        FileVersion changed = put("changed", "older");
        FileVersion gone = put("gone", "rows");
        write("changed", "newer");
        aws.s3().deleteObject(delete -> delete.bucket(bucket.bucket()).key("gone"));

        assertThat(mover.copy(changed, "b")).isEmpty();
        assertThat(mover.copy(gone, "c")).isEmpty();
        assertThat(contents()).isEqualTo(Map.of("changed", "newer"));
    }

    @Test
    void anotherFileAtTheDestinationStaysEvenIfItHasTheSameBytes() {
        FileVersion other = put("b", "rows");

        assertThat(mover.copy(put("a", "rows"), "b")).isEmpty();
        assertThat(mover.inspect("b").orElseThrow().origin()).isEqualTo(other);
    }

    @Test
    void aCopyThatAnotherRunMadeOfTheSameObjectIsUsedAsItIs() {
        FileVersion file = put("a", "rows");
        mover.copy(file, "b");

        FileMover.Copy found =
                new FileMover(aws, bucket.bucket()).copy(file, "b").orElseThrow();

        assertThat(found.isOwn()).isFalse();
        assertThat(mover.deleteSource(found)).isEqualTo(FileMover.Deletion.DELETED);
    }

    @Test
    void ofTwoOpposedMovesOnlyTheOneWithTheNewerCopyDeletes() {
        FileMover.Copy there = mover.copy(put("a", "rows"), "b").orElseThrow();
        FileMover.Copy back = mover.copy(version("b"), "a").orElseThrow();
        mover.letCopiesSettle();

        assertThat(mover.deleteSource(there)).isEqualTo(FileMover.Deletion.OVERTAKEN);
        assertThat(mover.deleteSource(back)).isEqualTo(FileMover.Deletion.DELETED);
        assertThat(contents()).isEqualTo(Map.of("a", "rows"));
    }

    @Test
    void aSourceThatIsWrittenAgainAfterItsCopyStays() {
        FileMover.Copy copy = mover.copy(put("a", "older"), "b").orElseThrow();
        write("a", "newer");

        assertThat(mover.deleteSource(copy)).isEqualTo(FileMover.Deletion.SOURCE_REPLACED);
        assertThat(contents()).isEqualTo(Map.of("a", "newer", "b", "older"));
    }

    /** The bad habit from which all the care follows. */
    @Test
    void aDeleteThatWasAimedAtAnEarlierObjectHitsItsCopyAtTheSameKey() {
        FileVersion first = put("a", "rows");
        mover.deleteSource(mover.copy(first, "b").orElseThrow());
        mover.copy(version("b"), "a");

        assertThat(records.deleteIf("a", '"' + first.eTag() + '"')).isTrue();
    }

    @Test
    void aRecordIsWrittenOrDeletedOnlyOverTheVersionThatWasRead() {
        Optional<String> first = records.writeIf("r", 1, Optional.empty());
        assertThat(records.writeIf("r", 2, Optional.empty())).isEmpty();
        Optional<String> second = records.writeIf("r", 3, first);

        assertThat(records.writeIf("r", 4, first)).isEmpty();
        assertThat(records.deleteIf("r", first.orElseThrow())).isFalse();
        assertThat(records.read("r", Integer.class).orElseThrow().value()).isEqualTo(3);
        assertThat(records.deleteIf("r", second.orElseThrow())).isTrue();
        assertThat(records.writeIf("r", 5, second)).isEmpty();
        assertThat(records.read("r", Integer.class)).isEmpty();
    }

    @Test
    void aListingIsInKeyOrderAndAgreesWithAHead() {
        Stream.of("t/b/2", "t/a", "t/b/1", "t/c/1", "u/1").forEach(key -> write(key, "rows"));
        Listings listings = new Listings(aws.s3(), FileNamingConvention.UNKNOWN);
        S3Folder table = bucket.child("t");

        assertThat(listings.filesAfter(table, "b/1").map(LakeFile::path)).containsExactly("b/2", "c/1");
        assertThat(listings.folderNames(table)).containsExactly("b", "c");
        assertThat(listings.filesDirectlyIn(table).map(file -> FileVersion.of(table, file)))
                .containsExactly(version("t/a"));
    }

    @Test
    void aListingGoesOnPastAFolderAtTheEndOfAPage() {
        Stream.of("a", "b/1", "b/2", "c").forEach(key -> write(key, "rows"));

        assertThat(
                        aws
                                .s3()
                                .listObjectsV2Paginator(list -> list.bucket(bucket.bucket())
                                        .delimiter("/")
                                        .maxKeys(2))
                                .stream()
                                .map(page -> page.contents().size() + " file, "
                                        + page.commonPrefixes().size() + " folder"))
                .containsExactly("1 file, 1 folder", "1 file, 0 folder");
    }

    @Test
    void aRangeIsReadOnlyFromTheObjectThatWasListed() {
        write("a", "0123456789");
        LakeFile listed = new Listings(aws.s3(), FileNamingConvention.UNKNOWN)
                .files(bucket)
                .toList()
                .get(0);
        FileBytes bytes = new FileBytes(aws.s3());

        assertThat(bytes.read(bucket, listed, 2, 5)).asString(UTF_8).isEqualTo("234");
        write("a", "another");
        assertThatThrownBy(() -> bytes.read(bucket, listed, 2, 5)).isInstanceOf(FileChangedException.class);
    }

    @Test
    void anArchivedFileIsListedAsSuchAndCannotBeRead() {
        write("a", "rows");
        new LakeWriter(aws.s3(), InMemoryLake.DUCK_DB, bucket.bucket()).archive("a");

        assertThat(new Listings(aws.s3(), FileNamingConvention.UNKNOWN).files(bucket))
                .singleElement()
                .matches(LakeFile::archived);
        assertThatThrownBy(() -> aws.s3()
                        .getObjectAsBytes(get -> get.bucket(bucket.bucket()).key("a")))
                .isInstanceOf(InvalidObjectStateException.class);
    }

    private FileVersion put(String key, String content) {
        write(key, content);
        return version(key);
    }

    @Test
    @SuppressWarnings("unchecked") // The SDK takes its builders as generic varargs.
    void onlyTheLifecycleRulesThatPutFilesOutOfReachAreRead() {
        assertThat(BucketLifecycle.read(aws.s3(), bucket.bucket())).isEmpty();

        aws.s3()
                .putBucketLifecycleConfiguration(put -> put.bucket(bucket.bucket())
                        .lifecycleConfiguration(all -> all.rules(
                                rule -> rule.id("old")
                                        .status("Enabled")
                                        .filter(only -> only.prefix("s/"))
                                        .transitions(move -> move.days(30).storageClass("GLACIER"))
                                        .expiration(expiry -> expiry.days(90)),
                                rule -> rule.id("tagged")
                                        .status("Enabled")
                                        .filter(only -> only.and(both -> both.prefix("t/")
                                                .tags(tag -> tag.key("k").value("v"))))
                                        .expiration(expiry -> expiry.days(7)),
                                rule -> rule.id("off")
                                        .status("Disabled")
                                        .filter(only -> only.prefix(""))
                                        .expiration(expiry -> expiry.days(1)),
                                rule -> rule.id("readable")
                                        .status("Enabled")
                                        .filter(only -> only.prefix(""))
                                        .transitions(move -> move.days(30).storageClass("GLACIER_IR"))
                                        .expiration(expiry -> expiry.expiredObjectDeleteMarker(true)))));

        assertThat(BucketLifecycle.read(aws.s3(), bucket.bucket()))
                .containsExactly(
                        new LifecycleRule(
                                "old", LifecycleRule.Effect.ARCHIVES, "s/", false, Optional.of(30), Optional.empty()),
                        new LifecycleRule(
                                "old", LifecycleRule.Effect.EXPIRES, "s/", false, Optional.of(90), Optional.empty()),
                        new LifecycleRule(
                                "tagged", LifecycleRule.Effect.EXPIRES, "t/", true, Optional.of(7), Optional.empty()));
    }

    private void write(String key, String content) {
        aws.s3().putObject(put -> put.bucket(bucket.bucket()).key(key), RequestBody.fromString(content));
    }

    private FileVersion version(String key) {
        return mover.inspect(key).orElseThrow().file();
    }

    private Map<String, String> contents() {
        return new Listings(aws.s3(), FileNamingConvention.UNKNOWN)
                .files(bucket)
                .collect(toMap(
                        LakeFile::path,
                        file -> new String(
                                records.read(file.path(), json -> json)
                                        .orElseThrow()
                                        .value(),
                                UTF_8)));
    }
}
