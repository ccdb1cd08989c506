package io.gluesmith.core.read.parquet;

import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import shaded.parquet.org.apache.thrift.TConfiguration;
import shaded.parquet.org.apache.thrift.TException;
import shaded.parquet.org.apache.thrift.protocol.TCompactProtocol;
import shaded.parquet.org.apache.thrift.protocol.TField;
import shaded.parquet.org.apache.thrift.protocol.TProtocol;
import shaded.parquet.org.apache.thrift.transport.TIOStreamTransport;
import shaded.parquet.org.apache.thrift.transport.TTransportException;

/** Walks a footer's structs and lists as they stream past, keeping nothing. */
record ThriftWalker(TProtocol protocol) {
    static final byte I32 = 8;
    static final byte I64 = 10;
    static final byte STRUCT = 12;
    static final byte LIST = 15;

    private static final byte STOP = 0;
    private static final int LONGEST_NAME = 65_536;
    private static final int DEEPEST = 32;

    interface Visitor<T> {
        void visit(T item) throws TException;
    }

    static void read(InputStream footer, int length, Visitor<ThriftWalker> reader) {
        try {
            TIOStreamTransport transport = new TIOStreamTransport(new TConfiguration(length, length, DEEPEST), footer);
            reader.visit(new ThriftWalker(new TCompactProtocol(transport, LONGEST_NAME, length)));
        } catch (TException e) {
            if (e.getCause() instanceof IOException network) {
                throw new UncheckedIOException(network);
            }
            // Thrift words the end of any stream as if it were a socket's.
            boolean ended = e instanceof TTransportException transport
                    && transport.getType() == TTransportException.END_OF_FILE;
            throw BadFooterException.damaged(ended ? "it ends too soon" : String.valueOf(e.getMessage()));
        }
    }

    static boolean is(TField field, int id, byte type) {
        return field.id == id && field.type == type;
    }

    /** The step must read or skip each field that it is given. */
    void struct(Visitor<TField> visitor) throws TException {
        protocol.readStructBegin();
        for (TField field = protocol.readFieldBegin(); field.type != STOP; field = protocol.readFieldBegin()) {
            visitor.visit(field);
        }
        protocol.readStructEnd();
    }

    /** Reads one field of a struct, and skips the others. */
    void field(int id, byte type, Visitor<TField> visitor) throws TException {
        struct(field -> {
            if (is(field, id, type)) {
                visitor.visit(field);
            } else {
                skip(field);
            }
        });
    }

    /** The step must read one element each time that it is given an index. */
    void list(Visitor<Integer> visitor) throws TException {
        int size = protocol.readListBegin().size;
        for (int index = 0; index < size; index++) {
            visitor.visit(index);
        }
    }

    void skip(TField field) throws TException {
        protocol.skip(field.type, DEEPEST);
    }
}
