package io.gluesmith.core.read.csv;

import io.gluesmith.core.model.finding.Cure;
import io.gluesmith.core.model.finding.Finding;
import io.gluesmith.core.model.finding.FindingKind;
import io.gluesmith.core.model.schema.CsvDialect;
import io.gluesmith.core.model.text.Words;
import java.util.List;
import java.util.Optional;
import java.util.function.BiPredicate;

/**
 * Finds that files without a header have lost a column. A column is added at the end, but may be dropped anywhere, so no
 * list of names then fits both the older files and the newer.
 */
public final class LostColumn {
    private LostColumn() {}

    /**
     * The conflict, if change files are narrower than some file before them.
     *
     * @param groups those of the full loads first, then those of the changes, oldest first
     * @param loadPrecedes whether the LOAD file at the first path was written before the change file at the second
     */
    public static Optional<Finding> among(
            List<CsvFileGroup> groups, CsvDialect dialect, BiPredicate<String, String> loadPrecedes) {
        List<CsvFileGroup> sound = groups.stream()
                .filter(files -> !dialect.header()
                        && files.profile().even()
                        && (files.profile().load() || files.profile().op() == dialect.op()))
                .toList();
        for (int i = 0; i < sound.size(); i++) {
            CsvFileGroup newer = sound.get(i);
            for (CsvFileGroup older : sound.subList(0, i)) {
                if (!newer.profile().load()
                        && width(newer, dialect) < width(older, dialect)
                        && (!older.profile().load() || loadPrecedes.test(older.first(), newer.first()))) {
                    return Optional.of(FindingKind.MISREAD_CSV
                            .conflict(
                                    "%s fills %s, and later files only %s, as %s does. Without a header nothing says which column was dropped, so the values after it are under the wrong names in the older files or the newer."
                                            .formatted(
                                                    older.first(),
                                                    Words.count(width(older, dialect), "column"),
                                                    width(newer, dialect),
                                                    newer.first()))
                            .about(newer.files())
                            .with(Cure.START_AFRESH));
                }
            }
        }
        return Optional.empty();
    }

    private static int width(CsvFileGroup files, CsvDialect dialect) {
        return files.profile().width()
                + (files.profile().load() && dialect.has(CsvDialect.Quirk.LOADS_LACK_OP) ? 1 : 0);
    }
}
