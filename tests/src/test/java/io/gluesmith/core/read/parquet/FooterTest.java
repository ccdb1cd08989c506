package io.gluesmith.core.read.parquet;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.HexFormat;
import java.util.List;
import java.util.function.Consumer;
import java.util.stream.Stream;
import org.apache.parquet.format.ConvertedType;
import org.apache.parquet.format.FieldRepetitionType;
import org.apache.parquet.format.FileMetaData;
import org.apache.parquet.format.SchemaElement;
import org.apache.parquet.format.Type;
import org.apache.parquet.format.Util;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Footers that no writer at hand makes: the oldest lists and maps, and hostile ones. */
class FooterTest {
    @Test
    void readsTheTwoLevelListsAndMapsOfOlderWriters() throws IOException {
        byte[] file = file(
                footer -> {},
                group("root", 5),
                group("primitives", 1).setConverted_type(ConvertedType.LIST),
                repeated(leaf("element")),
                group("pairs", 1).setConverted_type(ConvertedType.LIST),
                repeated(group("element", 2)),
                leaf("a"),
                leaf("b"),
                group("nested", 1).setConverted_type(ConvertedType.LIST),
                repeated(group("array", 1)).setConverted_type(ConvertedType.LIST),
                repeated(leaf("array")),
                group("old_map", 1).setConverted_type(ConvertedType.MAP_KEY_VALUE),
                repeated(group("map", 2)),
                leaf("key"),
                leaf("value"),
                repeated(leaf("bare")));

        assertThat(FooterFuzz.schemaOf(file).columns())
                .extracting(column -> column.type().text())
                .containsExactly(
                        "array<int>", "array<struct<a:int,b:int>>", "array<array<int>>", "map<int,int>", "array<int>");
        assertThat(FooterFuzz.schemaOf(file).caveats()).containsOnlyKeys("bare");
    }

    @Test
    void refusesNestingOverAHundredDeep() throws IOException {
        assertThat(FooterFuzz.schemaOf(nested(100)).columns()).hasSize(1);
        assertThatThrownBy(() -> FooterFuzz.schemaOf(nested(101))).hasMessage("its schema is nested over 100 deep");
        assertThatThrownBy(() -> FooterFuzz.schemaOf(nested(50_000))).hasMessage("its schema is nested over 100 deep");
    }

    @Test
    void refusesAFooterOver64MbByItsLengthAlone() {
        assertThatThrownBy(() -> ParquetTrailer.footerLength(wrap(new byte[0], 70_000_000), 1L << 30))
                .hasMessage("its footer claims 70.0 MB, and the limit is 64 MB");
    }

    @ParameterizedTest
    @ValueSource(strings = {"29fcffffffff07", "49fcffffffff07", "291c48ffffffff07", "68ffffffff07"})
    void refusesListsAndStringsThatClaimGigabytes(String thrift) {
        byte[] footer = HexFormat.of().parseHex(thrift);

        assertThatThrownBy(() -> FooterFuzz.schemaOf(wrap(footer, footer.length)))
                .hasMessageStartingWith("its footer is damaged");
    }

    @Test
    void refusesEncryptedColumnsUnderAPlainFooter() throws IOException {
        byte[] file = file(
                footer -> footer.setEncryption_algorithm(org.apache.parquet.format.EncryptionAlgorithm.AES_GCM_V1(
                        new org.apache.parquet.format.AesGcmV1())),
                group("root", 1),
                leaf("id"));

        assertThatThrownBy(() -> FooterFuzz.schemaOf(file)).hasMessageContaining("encryption");
    }

    private static byte[] nested(int depth) throws IOException {
        return file(
                footer -> {},
                Stream.concat(Stream.generate(() -> group("g", 1)).limit(depth), Stream.of(leaf("id")))
                        .toArray(SchemaElement[]::new));
    }

    private static byte[] file(Consumer<FileMetaData> edit, SchemaElement... schema) throws IOException {
        FileMetaData footer = new FileMetaData(1, List.of(schema), 0, List.of());
        edit.accept(footer);
        ByteArrayOutputStream out = new ByteArrayOutputStream();
        Util.writeFileMetaData(footer, out);
        return wrap(out.toByteArray(), out.size());
    }

    private static byte[] wrap(byte[] footer, int claimed) {
        byte[] magic = "PAR1".getBytes(UTF_8);
        return ByteBuffer.allocate(footer.length + 12)
                .order(ByteOrder.LITTLE_ENDIAN)
                .put(magic)
                .put(footer)
                .putInt(claimed)
                .put(magic)
                .array();
    }

    private static SchemaElement group(String name, int children) {
        return new SchemaElement(name).setNum_children(children).setRepetition_type(FieldRepetitionType.OPTIONAL);
    }

    private static SchemaElement leaf(String name) {
        return new SchemaElement(name).setType(Type.INT32).setRepetition_type(FieldRepetitionType.REQUIRED);
    }

    private static SchemaElement repeated(SchemaElement element) {
        return element.setRepetition_type(FieldRepetitionType.REPEATED);
    }
}
