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

    private record Probe(LakeFile file, Optional<?> columns) {}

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
        List<Probe> probes = Parallel.map(ends, 2, file -> new Probe(file, columnsOf.apply(file)));
        foundAny = probes.stream().anyMatch(probe -> probe.columns().isPresent());
        if (probes.size() == 2) {
            bisect(probes.get(0), files.subList(1, files.size() - 1), probes.get(1));
        }
    }

    private void bisect(Probe older, List<LakeFile> known, Probe newer) {
        if (foundAny && older.columns().equals(newer.columns())) {
            return;
        }
        List<LakeFile> gap = known.isEmpty() ? between.apply(older.file(), newer.file()) : known;
        if (!gap.isEmpty()) {
            int half = gap.size() / 2;
            Probe middle = new Probe(gap.get(half), columnsOf.apply(gap.get(half)));
            foundAny |= middle.columns().isPresent();
            bisect(older, gap.subList(0, half), middle);
            bisect(middle, gap.subList(half + 1, gap.size()), newer);
        }
    }
}
