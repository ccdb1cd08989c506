package io.gluesmith.core.model.lake;

import java.time.LocalDateTime;

/** What its writer meant by a file's name. */
public sealed interface FileRole {
    /** Part of a full load. The identity is its segment and counter, which a second load repeats. */
    record Load(String identity) implements FileRole {}

    /** Changes, named for their time in the writer's time zone. */
    record Change(LocalDateTime time) implements FileRole {}

    /** A name that says nothing. */
    record Other() implements FileRole {}
}
