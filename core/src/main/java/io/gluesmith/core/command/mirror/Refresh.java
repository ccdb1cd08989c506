package io.gluesmith.core.command.mirror;

import static java.util.function.Predicate.not;

import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/**
 * One table's refresh while it is under way. Its JSON form travels in an execution.
 *
 * @param until the newest change file when it began, so that it ends although more keep coming
 * @param done a phrase for each change so far
 */
public record Refresh(
        String folder,
        Optional<String> until,
        int statements,
        boolean created,
        List<String> done,
        List<String> warnings) {

    static Refresh of(String folder) {
        return new Refresh(folder, Optional.empty(), 0, false, List.of(), List.of());
    }

    Refresh endingAt(String file) {
        return new Refresh(folder, until.or(() -> Optional.of(file)), statements, created, done, warnings);
    }

    Refresh after(MirrorState.Pending statement) {
        List<String> phrases = Stream.concat(done.stream(), Stream.of(statement.phrase()))
                .filter(not(String::isEmpty))
                .distinct()
                .toList();
        return new Refresh(
                folder,
                until,
                statements + 1,
                created || statement.kind() == MirrorState.Kind.CREATE,
                phrases,
                warnings);
    }

    Refresh warning(String text) {
        return new Refresh(
                folder,
                until,
                statements + 1,
                created,
                done,
                Stream.concat(warnings.stream(), Stream.of(text)).toList());
    }
}
