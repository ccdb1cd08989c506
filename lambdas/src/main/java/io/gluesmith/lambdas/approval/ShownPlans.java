package io.gluesmith.lambdas.approval;

import io.gluesmith.core.aws.client.AwsException;
import io.gluesmith.core.aws.s3.JsonBucket;
import io.gluesmith.core.aws.s3.Listings;
import io.gluesmith.core.model.lake.FileNamingConvention;
import io.gluesmith.core.model.lake.S3Folder;
import io.gluesmith.core.model.text.Digest;
import io.gluesmith.core.model.text.Words;
import io.gluesmith.core.state.folder.ConditionalStore;
import io.gluesmith.core.state.folder.UnreadableStateException;
import io.gluesmith.jira.TicketApproval;
import java.util.List;
import java.util.Optional;
import software.amazon.awssdk.services.s3.S3Client;

/** The plans that one ticket has been shown, in the work bucket. Each is kept under the id of the answer that shows it. */
public final class ShownPlans {
    private final JsonBucket bucket;
    private final Listings listings;
    private final S3Folder folder;

    public ShownPlans(S3Client s3, String workBucket, String ticket) {
        this.bucket = new JsonBucket(s3, workBucket);
        this.listings = new Listings(s3, FileNamingConvention.UNKNOWN);
        this.folder = new S3Folder(workBucket, "plans/" + ticket + "/");
    }

    /** Whether the ticket has waited for approval, as far back as the bucket remembers. */
    public boolean exist() {
        return listings.files(folder).findAny().isPresent();
    }

    /** A plan counts only once its answer is on the ticket, so it is saved first. */
    public void save(String answerId, PlanOutline plan) {
        bucket.write(key(answerId), plan);
    }

    /** Grants only an approval that Jira records, of a plan that is kept here and that covers the present one. */
    public Approval judge(TicketApproval recorded, PlanOutline present) {
        if (recorded instanceof TicketApproval.Absent absent) {
            return Approval.absent(absent.reason());
        }
        if (recorded instanceof TicketApproval.Doubtful doubtful) {
            return Approval.rejected(doubtful.reason());
        }
        Optional<PlanOutline> shown;
        try {
            String key = key(((TicketApproval.Given) recorded).answerId());
            shown = ConditionalStore.of(bucket, key, PlanOutline.VERSION, PlanOutline.class)
                    .value();
        } catch (AwsException | UnreadableStateException e) {
            if (e instanceof AwsException error && error.isTransient()) {
                throw e;
            }
            return Approval.rejected("the plan that was approved cannot be read. " + e.getMessage());
        }
        if (shown.isEmpty()) {
            return Approval.rejected("the plan that was approved is no longer on record, or was never finished.");
        }
        List<String> changed = present.tablesChangedSince(shown.get());
        return changed.isEmpty()
                ? Approval.GRANTED
                : Approval.rejected("the plan has changed for " + Words.choices(changed) + ". This is the new plan.");
    }

    private String key(String answerId) {
        return folder.key(Digest.of(answerId) + ".json");
    }
}
