package io.gluesmith.core.engine.published;

import static java.util.Comparator.comparing;

import io.gluesmith.core.engine.plan.table.PublishedCsv;
import io.gluesmith.core.model.finding.Cure;
import io.gluesmith.core.model.finding.FindingKind;
import io.gluesmith.core.model.lake.FileTally;
import io.gluesmith.core.model.lake.LakeFile;
import io.gluesmith.core.model.schema.Column;
import io.gluesmith.core.model.schema.CsvDialect;
import io.gluesmith.core.model.settings.ColumnSettings;
import io.gluesmith.core.model.settings.CsvSettings;
import io.gluesmith.core.model.table.DerivedTable;
import io.gluesmith.core.model.table.StorageFormat;
import io.gluesmith.core.model.table.TableDefinition;
import io.gluesmith.core.model.table.TableFamily;
import io.gluesmith.core.read.csv.CsvFileGroup;
import io.gluesmith.core.read.csv.CsvFileProfile;
import io.gluesmith.core.read.csv.CsvFileScanner;
import io.gluesmith.core.read.csv.CsvRules;
import io.gluesmith.core.read.csv.CsvSyntax;
import io.gluesmith.core.read.csv.CsvText;
import io.gluesmith.core.read.csv.HeaderVerdict;
import io.gluesmith.core.state.scancache.FileContent;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** CSV is read by position, so each file must fit the table's SerDe and columns, and all other files. */
final class CsvCheck implements ContentCheck {

    private static final Cure RESYNC =
            FileProblem.sync("Run gluesmith sync, which corrects the table or names the DMS setting to change.");

    private final CsvText text;
    private final CsvRules rules;
    private final CsvDialect dialect;
    private final List<String> columns;
    private final Optional<Boolean> op;
    private final boolean underView;
    private final List<CsvFileGroup> profiles = new ArrayList<>();

    /** The dialect is the table's, so it is {@code quoted} if the table's SerDe understands quotes. */
    CsvCheck(TableDefinition table, TableFamily family, CsvText text, CsvDialect dialect, CsvSettings configured) {
        boolean quotesOff =
                dialect.has(CsvDialect.Quirk.QUOTES_OFF) && configured.quotes().isPresent();
        this.underView = DerivedTable.RAW.is(table);
        CsvSettings settings = new CsvSettings(
                Optional.empty(),
                Optional.empty(),
                quotesOff ? Optional.of(false) : Optional.empty(),
                underView ? configured.nullMarker() : Optional.empty(),
                configured.op(),
                List.of());
        this.text = text;
        this.rules = new PublishedCsv(family, ColumnSettings.of(settings))
                .rules(new CsvSyntax(dialect.delimiter(), dialect.header(), List.of()));
        this.dialect = dialect;
        this.columns = Column.names(table.columns());
        this.op = StorageFormat.startsWithOp(table);
    }

    @Override
    public List<FileProblem> check(LakeFile file) {
        CsvFileScanner.Result result = CsvFileScanner.read(text, file, rules, false);
        return checkKnown(new FileContent(Optional.empty(), result.profile(), result.faults()), FileTally.of(file));
    }

    @Override
    public List<FileProblem> checkKnown(FileContent content, FileTally files) {
        Optional<FileProblem> ofProfile = content.csv()
                .filter(CsvFileProfile::even)
                .flatMap(profile -> misreading(profile)
                        .map(problem -> new FileProblem(FindingKind.MISREAD_CSV, problem, RESYNC))
                        .or(() -> fit(profile, files)));
        return Stream.concat(content.faults().stream().map(FileProblem::of), ofProfile.stream())
                .toList();
    }

    private Optional<String> misreading(CsvFileProfile file) {
        if (file.otherDelimiter().isPresent() && width(file) < columns.size()) {
            return Optional.of(
                    "The table's delimiter does not occur in these files, so each line is read as one value.");
        }
        if (file.firstLine() == (dialect.header() ? HeaderVerdict.NO : HeaderVerdict.YES)) {
            return Optional.of(
                    dialect.header()
                            ? "These files have no header, so the table skips their first row."
                            : "These files have a header, which the table reads as a row.");
        }
        if (file.has(dialect.quoted() ? CsvFileProfile.Trait.STRAY_QUOTES : CsvFileProfile.Trait.QUOTED_VALUES)) {
            return Optional.of(
                    dialect.quoted()
                            ? "These files have a quote that neither opens nor closes a value, and the table's SerDe expects none."
                            : "These files quote values, and the table's SerDe knows no quotes.");
        }
        if (file.has(CsvFileProfile.Trait.BLANK_LINES) && !dialect.has(CsvDialect.Quirk.BLANK_LINES)) {
            return Optional.of("These files have blank lines, which the table reads as rows.");
        }
        if (file.has(CsvFileProfile.Trait.NEEDS_CAST) && !underView) {
            return Optional.of("These files spell values in a way that the table reads as null, such as 1 for true.");
        }
        // Rows that all start with I may well be the source's own values, if they are no wider than expected.
        boolean expected = op.orElse(file.op()) && !isShifted(file);
        if (file.op() == expected || (file.op() && width(file) <= columns.size())) {
            return Optional.empty();
        }
        return Optional.of(
                expected
                        ? "These files have no Op, so each of their values is read one column to the left."
                        : "These files start with Op, so each of their values is read one column to the right.");
    }

    private boolean isShifted(CsvFileProfile file) {
        return file.load() && dialect.has(CsvDialect.Quirk.LOADS_LACK_OP);
    }

    private int width(CsvFileProfile file) {
        return file.width() + (isShifted(file) ? 1 : 0);
    }

    private synchronized Optional<FileProblem> fit(CsvFileProfile profile, FileTally files) {
        IntStream.range(0, profiles.size())
                .filter(i -> profiles.get(i).profile().plus(profile).isPresent())
                .findFirst()
                .ifPresentOrElse(
                        i -> profiles.set(
                                i,
                                new CsvFileGroup(
                                        profiles.get(i).profile().plus(profile).orElseThrow(),
                                        profiles.get(i).files().plus(files))),
                        () -> profiles.add(new CsvFileGroup(profile, files)));
        return Optional.of(new FileProblem(
                        FindingKind.MISSING_COLUMN,
                        "These files have more columns than the table.",
                        FileProblem.FULL_SYNC))
                .filter(problem -> width(profile) > columns.size());
    }

    /** The files that the table was made for are taken to be the widest that it has columns for, and then the most. */
    @Override
    public Map<FileProblem, FileTally> betweenFiles() {
        FileTally shifted = profiles.stream()
                .max(comparing((CsvFileGroup some) -> some.profile().names().equals(columns))
                        .thenComparing(some -> width(some.profile()) <= columns.size())
                        .thenComparing(some -> width(some.profile()))
                        .thenComparing(some -> some.files().count()))
                .stream()
                .flatMap(reference ->
                        profiles.stream().filter(some -> some.profile().seemsShiftedFrom(reference.profile())))
                .map(CsvFileGroup::files)
                .reduce(FileTally.EMPTY, FileTally::plus);
        FileProblem problem = new FileProblem(
                FindingKind.MISREAD_CSV,
                "These files %s their columns in another order than the rest, and CSV is read by position."
                        .formatted(dialect.header() ? "have" : "seem to have"),
                "Set DataFormat=parquet on the DMS endpoint, or add columns only at the end, then empty the folder and reload the table.");
        return shifted.any() ? Map.of(problem, shifted) : Map.of();
    }
}
