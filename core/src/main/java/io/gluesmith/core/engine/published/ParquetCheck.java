package io.gluesmith.core.engine.published;

import io.gluesmith.core.model.finding.Cure;
import io.gluesmith.core.model.finding.Finding;
import io.gluesmith.core.model.finding.FindingKind;
import io.gluesmith.core.model.lake.FileTally;
import io.gluesmith.core.model.lake.LakeFile;
import io.gluesmith.core.model.lake.S3Folder;
import io.gluesmith.core.model.schema.Column;
import io.gluesmith.core.model.schema.ColumnPlan;
import io.gluesmith.core.model.schema.FileSchema;
import io.gluesmith.core.model.schema.HiveType;
import io.gluesmith.core.model.schema.SchemaVersion;
import io.gluesmith.core.model.schema.TypeEffect;
import io.gluesmith.core.model.table.ExcludedColumns;
import io.gluesmith.core.model.table.TableDefinition;
import io.gluesmith.core.read.parquet.FooterReader;
import io.gluesmith.core.state.scancache.FileContent;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;

/** Parquet is read by name, so each column of a file must be in the table, with a type that reads it. */
final class ParquetCheck implements ContentCheck {
    private final S3Folder folder;
    private final FooterReader footers;
    private final Set<String> pinned;
    private final ExcludedColumns excluded;
    private final Map<String, HiveType> declared = new HashMap<>();

    ParquetCheck(TableDefinition table, S3Folder folder, FooterReader footers, Set<String> pinned) {
        this.folder = folder;
        this.footers = footers;
        this.pinned = pinned;
        this.excluded = ExcludedColumns.of(Optional.of(table));
        table.columns().forEach(column -> declared.put(column.name(), column.type()));
    }

    @Override
    public List<FileProblem> check(LakeFile file) {
        return problemsOf(footers.schema(folder, file));
    }

    @Override
    public List<FileProblem> checkKnown(FileContent content, FileTally files) {
        return content.parquet()
                .map(this::problemsOf)
                .orElseGet(() -> content.faults().stream().map(FileProblem::of).toList());
    }

    /** No sync adds a column whose name Glue or the engine refuses. */
    private static FileProblem lacking(Column column) {
        ColumnPlan plan = ColumnPlan.of(
                List.of(),
                List.of(new SchemaVersion(Optional.empty(), FileSchema.of(List.of(column)))),
                Map.of(),
                false);
        if (plan.columns().isEmpty()) {
            Finding refusal = plan.findings().get(0);
            return new FileProblem(refusal.kind(), refusal.problem(), refusal.remedy());
        }
        return new FileProblem(
                FindingKind.MISSING_COLUMN,
                "The table lacks column " + column.name() + ", which these files hold.",
                FileProblem.FULL_SYNC);
    }

    private List<FileProblem> problemsOf(FileSchema schema) {
        List<FileProblem> problems = new ArrayList<>();
        Set<String> names = new HashSet<>();
        for (Column column : excluded.without(schema.columns())) {
            HiveType type = declared.get(column.name());
            if (!names.add(column.name())) {
                problems.add(new FileProblem(
                        FindingKind.MISSING_COLUMN,
                        "Two columns of these files are called " + column.name() + " but for letter case.",
                        "Rename one with a rule in the DMS task."));
            } else if (type == null) {
                problems.add(lacking(column));
            } else if (!type.reads(column.type())
                    && !(pinned.contains(column.name()) && TypeEffect.isAcceptedByPin(type, column.type()))) {
                String effect = "A query that reads it there "
                        + TypeEffect.of(type, column.type()).phrase() + ". ";
                Cure cure = type.widenedFor(column.type())
                        .filter(wider -> !wider.equals(type))
                        .map(wider -> Cure.byRunning(
                                effect + (pinned.contains(column.name()) ? "Remove its pin. " : "")
                                        + "Run gluesmith sync --scan full, which widens it to " + wider + ".",
                                Cure.Action.FULL_SYNC))
                        .orElse(Cure.byRunning(
                                effect
                                        + "No type reads both. Run gluesmith sync --scan full, which says how to cure that.",
                                Cure.Action.FULL_SYNC));
                problems.add(new FileProblem(
                        FindingKind.UNREADABLE_TYPE,
                        "Column %s is %s in the table and %s in these files."
                                .formatted(column.name(), type, column.type()),
                        cure));
            }
        }
        excluded.without(schema.caveats()).forEach((column, caveat) -> {
            if (!pinned.contains(column)) {
                problems.add(new FileProblem(
                        FindingKind.UNREADABLE_TYPE,
                        caveat,
                        "Change the type at the source, or pin the column in gluesmith.yaml to accept it."));
            }
        });
        return problems;
    }
}
