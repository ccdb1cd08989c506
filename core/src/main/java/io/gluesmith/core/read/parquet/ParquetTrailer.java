package io.gluesmith.core.read.parquet;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import io.gluesmith.core.model.lake.LakeFile;
import io.gluesmith.core.model.text.Words;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;

/** A Parquet file's last eight bytes: the footer's length, then a magic word. */
final class ParquetTrailer {
    static final int LENGTH = 8;
    private static final int LONGEST_FOOTER = 64_000_000;

    private ParquetTrailer() {}

    static void requireRoom(long fileSize) {
        if (fileSize < LakeFile.SHORTEST_PARQUET) {
            throw new BadFooterException(fileSize == 0 ? "it is empty" : "it is too short to be Parquet");
        }
    }

    static boolean isParquets(byte[] tail) {
        return new String(tail, tail.length - 4, 3, ISO_8859_1).equals("PAR");
    }

    static int footerLength(byte[] tail, long fileSize) {
        String magic = new String(tail, tail.length - 4, 4, ISO_8859_1);
        if (magic.equals("PARE")) {
            throw BadFooterException.encrypted();
        }
        if (!magic.equals("PAR1")) {
            throw new BadFooterException("it is not Parquet, or has been cut short");
        }
        long length = Integer.toUnsignedLong(
                ByteBuffer.wrap(tail).order(ByteOrder.LITTLE_ENDIAN).getInt(tail.length - LENGTH));
        if (length == 0) {
            throw BadFooterException.damaged("it is empty");
        }
        if (length > LONGEST_FOOTER) {
            throw new BadFooterException("its footer claims " + Words.bytes(length) + ", and the limit is 64 MB");
        }
        if (length > fileSize - LakeFile.SHORTEST_PARQUET) {
            throw BadFooterException.damaged("it claims to be longer than the file");
        }
        return (int) length;
    }
}
