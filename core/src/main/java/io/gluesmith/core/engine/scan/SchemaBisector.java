package io.gluesmith.core.engine.scan;

import io.gluesmith.core.aws.client.Parallel;
import io.gluesmith.core.model.lake.LakeFile;
import java.util.List;
import java.util.Optional;
import java.util.function.BiFunction;
import java.util.function.Function;

/** Finds where a table's columns change, by reading the ends of a stretch of files and halving it while they differ. */
final class SchemaBisector {

    private final Function<LakeFile, Optional<?>> columnsOf;
    private final BiFunction<LakeFile, LakeFile, List<LakeFile>> between;
    private boolean foundAny;

    private record Look(LakeFile file, Optional<?> columns) {}

    /**
     * The files that it reads are its result.
     *
     * @param columnsOf reads a file, and finds nothing in one that is archived or has no rows
     * @param between gives more files for a gap that has no known ones left
     */
    SchemaBisector(Function<LakeFile, Optional<?>> columnsOf, BiFunction<LakeFile, LakeFile, List<LakeFile>> between) {
        this.columnsOf = columnsOf;
        this.between = between;
    }

    /** The files are oldest first. */
    void bisect(List<LakeFile> files) {
        List<LakeFile> ends = files.size() < 2 ? files : List.of(files.get(0), files.get(files.size() - 1));
        List<Look> looks = Parallel.map(ends, 2, file -> new Look(file, columnsOf.apply(file)));
        foundAny = looks.stream().anyMatch(look -> look.columns().isPresent());
        if (looks.size() == 2) {
            bisect(looks.get(0), files.subList(1, files.size() - 1), looks.get(1));
        }
    }

    private void bisect(Look older, List<LakeFile> known, Look newer) {
        if (foundAny && older.columns().equals(newer.columns())) {
            return;
        }
        List<LakeFile> gap = known.isEmpty() ? between.apply(older.file(), newer.file()) : known;
        if (!gap.isEmpty()) {
            int half = gap.size() / 2;
            Look middle = new Look(gap.get(half), columnsOf.apply(gap.get(half)));
            foundAny |= middle.columns().isPresent();
            bisect(older, gap.subList(0, half), middle);
            bisect(middle, gap.subList(half + 1, gap.size()), newer);
        }
    }
}
