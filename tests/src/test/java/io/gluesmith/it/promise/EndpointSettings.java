package io.gluesmith.it.promise;

import io.gluesmith.core.model.partition.Layout;
import io.gluesmith.core.model.text.Json;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;

/** One choice of DMS's settings, and of what Gluesmith is told of them. */
record EndpointSettings(
        boolean csv,
        Layout layout,
        boolean header,
        boolean loadOp,
        char delimiter,
        String nullMarker,
        boolean gzip,
        boolean timestamp,
        boolean sequence,
        boolean beforeImages,
        boolean compositeKey,
        boolean configured) {

    static final String TIMESTAMP_COLUMN = "timestampColumn: dms_ts";

    static EndpointSettings pick(Random random) {
        return new EndpointSettings(
                random.nextInt(5) < 3,
                Layout.of(List.of(
                                "none",
                                "none",
                                "yyyy/MM/dd",
                                "yyyy/MM/dd",
                                "yyyy-MM-dd",
                                "yyyyMMdd",
                                "dd/MM/yyyy",
                                "yyyy_MM_dd")
                        .get(random.nextInt(8))),
                random.nextBoolean(),
                random.nextBoolean(),
                ",,,|\t;".charAt(random.nextInt(6)),
                List.of("", "", "NULL", "\\N").get(random.nextInt(4)),
                random.nextInt(5) == 0,
                random.nextInt(4) > 0,
                random.nextBoolean(),
                random.nextBoolean(),
                random.nextInt(4) == 0,
                random.nextBoolean());
    }

    /** As gluesmith init would put them, for one table. */
    List<String> told() {
        List<String> settings = new ArrayList<>();
        if (csv) {
            settings.addAll(List.of(
                    "csvHeader: " + header,
                    "csvDelimiter: " + Json.write(String.valueOf(delimiter)),
                    "csvNull: " + Json.write(nullMarker),
                    "csvOp: " + (loadOp ? "all" : "changes")));
        }
        if (timestamp) {
            settings.add(TIMESTAMP_COLUMN);
        }
        return settings;
    }
}
