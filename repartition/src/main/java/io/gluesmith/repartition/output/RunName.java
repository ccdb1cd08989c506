package io.gluesmith.repartition.output;

import io.gluesmith.core.model.lake.LakeFile;
import io.gluesmith.core.model.lake.S3Folder;
import io.gluesmith.core.model.text.Digest;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** The names that one run gives to what it writes. They are the proof of what is ours, so the recipes are fixed. */
record RunName(String token, long number) {
    static final String TOKEN = "[0-9a-f]{12}";

    /** The longest that a run's folder and a file's name can be together. */
    static final int LONGEST_TAIL = 80;

    private static final Pattern FILE =
            Pattern.compile("(?s)(|.*/)run-(\\d{1,18})-(" + TOKEN + ")/([0-9a-f]{12})-\\d+\\.parquet");

    /** A file that a run wrote, and the path of the partition that it was written for. */
    record Written(LakeFile file, RunName run, String partition) {}

    /** A file's name vouches for its own folder, so someone's copy of it in another folder is not taken for ours. */
    static Optional<Written> recognize(LakeFile file, String token) {
        Matcher parts = FILE.matcher(file.path());
        if (!parts.matches() || !parts.group(3).equals(token)) {
            return Optional.empty();
        }
        RunName run = new RunName(token, Long.parseLong(parts.group(2)));
        Written written = new Written(file, run, parts.group(1));
        return parts.group(4).equals(run.seal(written.partition())) ? Optional.of(written) : Optional.empty();
    }

    S3Folder folder(S3Folder destination, String partition) {
        return destination.child(partition + "run-" + number + "-" + token);
    }

    String file(String partition, int index) {
        return seal(partition) + "-" + index + ".parquet";
    }

    String stagingTable(int statement) {
        return stagingPrefix() + number + "_" + statement;
    }

    /** How the staging tables of all of the destination's runs start. */
    String stagingPrefix() {
        return "gluesmith_staging_" + token + "_";
    }

    /** The number of the run that made this staging table. */
    Optional<Long> stagedBy(String table) {
        Matcher name = Pattern.compile(stagingPrefix() + "(\\d{1,18})_\\d+").matcher(table);
        return name.matches() ? Optional.of(Long.parseLong(name.group(1))) : Optional.empty();
    }

    private String seal(String partition) {
        return Digest.of(token, Long.toString(number), partition);
    }
}
