package io.gluesmith.it.memory;

import io.gluesmith.core.aws.client.AwsClients;

class InMemoryS3Test extends S3Contract {
    InMemoryS3Test() {
        super(clients(new ManualTime()), "bucket");
    }

    private static AwsClients clients(ManualTime time) {
        return new AwsClients(new InMemoryS3(time::now, false), InMemoryGlue::new, time);
    }
}
