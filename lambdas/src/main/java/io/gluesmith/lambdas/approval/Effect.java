package io.gluesmith.lambdas.approval;

/**
 * One thing that a plan does to a table, without whatever newly arrived files may change. Its JSON form is stored.
 *
 * @param detail a fingerprint, which is only ever compared
 */
public record Effect(String table, Kind kind, String detail) {
    public enum Kind {
        /** The table is published, from this folder, in this layout and to this database. */
        PUBLISH,
        /** Files of one kind move. */
        MOVE,
        /** A table or a view is given this definition, or is dropped. */
        DEFINE,
        /** It has this definition until then, or none. */
        REPLACE,
        /** The table is left in conflict. */
        CONFLICT
    }
}
