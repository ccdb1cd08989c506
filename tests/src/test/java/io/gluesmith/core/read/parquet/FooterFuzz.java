package io.gluesmith.core.read.parquet;

import static java.util.Objects.requireNonNull;

import io.gluesmith.core.model.schema.FileSchema;
import io.gluesmith.core.model.schema.HiveType;
import java.io.ByteArrayInputStream;

/** Any bytes as a Parquet file: columns whose types Athena has, or a reason. */
public final class FooterFuzz {
    private FooterFuzz() {}

    public static void fuzzerTestOneInput(byte[] file) {
        try {
            schemaOf(file)
                    .columns()
                    .forEach(column -> HiveType.of(column.type().text().replaceAll("[^<,]*:", "f:")));
        } catch (BadFooterException refused) {
            requireNonNull(refused.getMessage());
        }
    }

    static FileSchema schemaOf(byte[] file) {
        ParquetTrailer.requireRoom(file.length);
        int length = ParquetTrailer.footerLength(file, file.length);
        return FooterParser.schema(
                new ByteArrayInputStream(file, file.length - ParquetTrailer.LENGTH - length, length), length);
    }
}
