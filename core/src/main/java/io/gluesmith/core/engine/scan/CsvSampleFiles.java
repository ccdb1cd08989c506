package io.gluesmith.core.engine.scan;

import io.gluesmith.core.engine.survey.FileGroup;
import io.gluesmith.core.engine.survey.TableSurvey;
import io.gluesmith.core.model.lake.LakeFile;
import io.gluesmith.core.model.settings.CsvSettings;
import io.gluesmith.core.model.text.Digest;
import java.util.List;
import java.util.function.Predicate;
import java.util.stream.Stream;

/** The few files from which a CSV table's delimiter and header are told. */
public final class CsvSampleFiles {

    private static final int LOADS = 3;

    private CsvSampleFiles() {}

    /** The newest and oldest changes, then the newest LOAD files. Later ones are read only where earlier ones are unclear. */
    public static List<LakeFile> of(TableSurvey survey, Predicate<FileGroup> wanted) {
        Stream<LakeFile> changes = survey.dataGroups()
                .filter(wanted)
                .flatMap(group -> Stream.of(group.newest(), group.oldest()))
                .sorted(LakeFile.OLDEST_FIRST.reversed());
        Stream<LakeFile> loads = survey.loads().stream()
                .filter(file -> file.size() > 0)
                .sorted(LakeFile.OLDEST_FIRST.reversed())
                .limit(LOADS);
        return Stream.concat(changes, loads)
                .filter(file -> file.size() > 0 && !file.archived())
                .distinct()
                .toList();
    }

    /** Changes whenever the answer could. A move does not change it. */
    public static String fingerprint(List<LakeFile> samples, CsvSettings settings) {
        Stream<String> given = Stream.of(settings.header() + " " + settings.delimiter());
        Stream<String> files = samples.stream().map(file -> file.size() + " " + file.eTag());
        return Digest.of(Stream.concat(given, files.sorted()).toArray(String[]::new));
    }
}
