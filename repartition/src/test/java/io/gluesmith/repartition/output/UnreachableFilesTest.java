package io.gluesmith.repartition.output;

import static org.assertj.core.api.Assertions.assertThat;

import io.gluesmith.core.model.lake.FileNamingConvention;
import io.gluesmith.core.model.lake.LakeFile;
import io.gluesmith.core.model.lake.S3Folder;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import org.junit.jupiter.api.Test;

class UnreachableFilesTest {
    private static final S3Folder TO = S3Folder.of("s3://mart/copy/");
    private static final String TOKEN = "0123456789ab";
    private static final Instant NOW = Instant.parse("2025-03-01T12:00:00Z");
    private static final RunName OLD = new RunName(TOKEN, 1);
    private static final RunName NEW = new RunName(TOKEN, 2);
    private static final CopyJournal FINISHED = new CopyJournal("db.copy", "ap-south-1", TOKEN, 2, List.of());

    @Test
    void recognizesOnlyAFileWithItsOwnNameInItsOwnFolder() {
        assertThat(RunName.recognize(file(pathOf(OLD, "a/")), TOKEN).map(RunName.Written::partition))
                .contains("a/");
        assertThat(RunName.recognize(file("backup/" + pathOf(OLD, "a/")), TOKEN))
                .isEmpty();
        assertThat(RunName.recognize(file(pathOf(OLD, "a/") + ".bak"), TOKEN)).isEmpty();
        assertThat(RunName.recognize(file(pathOf(OLD, "a/")), "ba9876543210")).isEmpty();
    }

    @Test
    void deletesOldFilesOnlyOnceTheirPartitionPointsElsewhere() {
        assertThat(verdict(FINISHED, OLD.folder(TO, "a/"))).isEqualTo(UnreachableFiles.Verdict.KEEP);
        assertThat(verdict(FINISHED, NEW.folder(TO, "a/"))).isEqualTo(UnreachableFiles.Verdict.REPLACED);
    }

    @Test
    void keepsTheFilesOfAPartitionThatSomeoneDroppedOrPointedAtItsParent() {
        assertThat(verdict(FINISHED, NEW.folder(TO, "b/"))).isEqualTo(UnreachableFiles.Verdict.KEEP);
        assertThat(verdict(FINISHED.with(1, entry -> entry), TO.child("a"))).isEqualTo(UnreachableFiles.Verdict.KEEP);
    }

    @Test
    void keepsWhatASwitchInFlightMayStillPointTo() {
        S3Folder replaced = NEW.folder(TO, "a/");
        S3Folder other = NEW.folder(TO, "b/");

        assertThat(verdict(inFlight(NOW, false), replaced)).isEqualTo(UnreachableFiles.Verdict.UNSETTLED);
        assertThat(verdict(inFlight(NOW, true), other)).isEqualTo(UnreachableFiles.Verdict.UNSETTLED);
        assertThat(verdict(inFlight(NOW, true), replaced)).isEqualTo(UnreachableFiles.Verdict.REPLACED);
        assertThat(verdict(inFlight(NOW.minus(Duration.ofDays(1)), false), other))
                .isEqualTo(UnreachableFiles.Verdict.ABANDONED);
    }

    private static CopyJournal inFlight(Instant since, boolean creating) {
        return FINISHED.with(
                1, entry -> entry.with(Optional.of(new CopyJournal.Switch(since, creating, Set.of("a/")))));
    }

    /** The verdict on the old run's file for the partition a. */
    private static UnreachableFiles.Verdict verdict(CopyJournal journal, S3Folder live) {
        return new UnreachableFiles(TO, journal, List.of(live), NOW)
                .of(RunName.recognize(file(pathOf(OLD, "a/")), TOKEN).orElseThrow());
    }

    private static String pathOf(RunName run, String partition) {
        return run.folder(new S3Folder("mart", ""), partition).key(run.file(partition, 0));
    }

    private static LakeFile file(String path) {
        return LakeFile.of(FileNamingConvention.UNKNOWN, path, 100, "tag", NOW, false);
    }
}
