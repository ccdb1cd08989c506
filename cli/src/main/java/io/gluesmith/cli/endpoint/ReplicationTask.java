package io.gluesmith.cli.endpoint;

import java.util.List;
import java.util.Optional;

/**
 * A DMS task, or a Serverless replication, that writes to an endpoint.
 *
 * @param sequenceColumn the one that a rule fills from AR_H_CHANGE_SEQ
 */
public record ReplicationTask(String name, String endpointArn, Optional<String> sequenceColumn, List<Hazard> hazards) {}
