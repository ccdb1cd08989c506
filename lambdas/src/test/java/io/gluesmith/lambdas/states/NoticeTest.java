package io.gluesmith.lambdas.states;

import static org.assertj.core.api.Assertions.assertThat;

import io.gluesmith.core.model.change.ChangeSummary;
import io.gluesmith.core.model.finding.Finding;
import io.gluesmith.core.model.finding.FindingKind;
import io.gluesmith.core.model.finding.Findings;
import io.gluesmith.core.model.lake.S3Folder;
import io.gluesmith.core.model.report.Report;
import io.gluesmith.core.model.report.RunSubject;
import io.gluesmith.core.model.text.Json;
import io.gluesmith.core.state.problems.OpenProblems;
import java.util.List;
import java.util.Optional;
import org.junit.jupiter.api.Test;

class NoticeTest {
    private static final RunSubject SUBJECT =
            new RunSubject(Optional.of("prod"), Optional.empty(), Optional.empty(), List.of("ventes_é"));

    private static Report conflict(Finding... findings) {
        return Report.finished(
                SUBJECT,
                false,
                List.of(ChangeSummary.NOTHING.report(
                        "t",
                        S3Folder.of("s3://lake/s/t/"),
                        Findings.of(List.of(findings)),
                        Optional.empty(),
                        Optional.empty())));
    }

    @Test
    void aConflictIsToldOnceHoweverManyFilesJoinIt() {
        OpenProblems first =
                OpenProblems.NONE.after(conflict(FindingKind.UNREADABLE_FILE.conflict("1 file (a.csv) cannot be read."))
                        .tables());
        OpenProblems told = first.toldOf(first);
        Report more =
                conflict(FindingKind.UNREADABLE_FILE.conflict("12 files (a.csv, b.csv and 10 more) cannot be read."));
        Report other =
                conflict(FindingKind.HELD_COLUMN.conflict("Column a is new.").ofColumn("a"));

        assertThat(Notice.of(more, told.after(more.tables()))).isEmpty();
        assertThat(Notice.of(other, told.after(other.tables())).orElseThrow().lines())
                .containsExactly("t is in conflict: Column a is new.");
        assertThat(Notice.of(conflict(), told.after(conflict().tables()))
                        .orElseThrow()
                        .lines())
                .containsExactly("t is right again.");
    }

    @Test
    void aNameCannotCallOnAChannel() {
        Report report = conflict(FindingKind.HELD_COLUMN.conflict("Column ```<!channel> @here is new."));
        Notice notice =
                Notice.of(report, OpenProblems.NONE.after(report.tables())).orElseThrow();

        String chat = Json.treeOrMissing(
                        Json.treeOrMissing(notice.byProtocol()).path("https").asText())
                .at("/content/description")
                .asText();
        assertThat(chat.substring(3, chat.length() - 3)).contains("channel").doesNotContain("`", "<", "@here");
        assertThat(notice.subject()).isEqualTo("Gluesmith: ventes_? in prod");
    }
}
