package io.gluesmith.core.model.lake;

import io.gluesmith.core.engine.survey.TableSurvey;
import io.gluesmith.core.model.partition.DateLayout;
import io.gluesmith.core.model.partition.Layout;
import io.gluesmith.core.read.dms.DmsFileNaming;
import java.time.Instant;
import java.util.stream.Stream;

/** Surveys of made-up tables. */
public final class Lakes {
    public static final S3Folder USERS = S3Folder.of("s3://lake/cdc/partner_data/users/");
    public static final Instant LOADED = Instant.parse("2023-02-20T23:30:00Z");
    public static final DateLayout DAILY = (DateLayout) Layout.of("yyyy/MM/dd");

    private Lakes() {}

    public static LakeFile file(String path) {
        return LakeFile.of(DmsFileNaming.DMS, path, 100, "\"etag\"", LOADED, false);
    }

    public static TableSurvey survey(String... paths) {
        return TableSurvey.of(USERS, Stream.of(paths).map(Lakes::file).toList());
    }

    public static Lineage unmoved(FileVersion file) {
        return new Lineage(file, file, false);
    }
}
