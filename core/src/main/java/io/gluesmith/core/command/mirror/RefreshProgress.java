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
public record RefreshProgress(
        String folder,
        Optional<String> until,
        int statements,
        boolean created,
        List<String> done,
        List<String> warnings) {

    static RefreshProgress of(String folder) {
        return new RefreshProgress(folder, Optional.empty(), 0, false, List.of(), List.of());
    }

    RefreshProgress endingAt(String file) {
        return new RefreshProgress(folder, until.or(() -> Optional.of(file)), statements, created, done, warnings);
    }

    RefreshProgress after(MirrorState.Pending statement) {
        List<String> phrases = Stream.concat(done.stream(), Stream.of(statement.phrase()))
                .filter(not(String::isEmpty))
                .distinct()
                .toList();
        return new RefreshProgress(
                folder,
                until,
                statements + 1,
                created || statement.kind() == MirrorState.Kind.CREATE,
                phrases,
                warnings);
    }

    RefreshProgress warning(String text) {
        return new RefreshProgress(
                folder,
                until,
                statements + 1,
                created,
                done,
                Stream.concat(warnings.stream(), Stream.of(text)).toList());
    }
}
